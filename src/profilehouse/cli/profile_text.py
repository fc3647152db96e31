"""A person's profile, laid out for the terminal."""

from datetime import date

from rich.text import Text

from profilehouse.cli import layout, work_text
from profilehouse.cli.chart import activity_chart
from profilehouse.cli.layout import Lines, month, note, text
from profilehouse.cli.terminal import counted
from profilehouse.queries.git_work import GitWork
from profilehouse.queries.period import Period
from profilehouse.queries.profile import Profile, RepoCard, Skill, WorkMonth
from profilehouse.queries.sections import Record

_MISSING = "Missing from the captured page."
_SCORE_BAR = 20
_FEW, _FEW_MONTHS, _CHARTED_MONTHS = 3, 2, 18


def show_profile(profile: Profile, work: GitWork, *, is_whole: bool) -> None:
    """Unless it is whole, each long list is cut short, to fit about two screens."""
    few, is_git = None if is_whole else _FEW, _is_git(profile)
    sections = {
        "Statistics": _statistics(profile.person),
        "Activity": _activity(profile, is_whole),
        "Work history": _history(profile, None if is_whole else _FEW_MONTHS),
        "Works on": work_text.areas(work, few),
        "Rests on them": work_text.rests_on(work, few),
        "Skills and technologies": (
            work_text.skills(work, is_whole=is_whole) if is_git else _skills(profile)
        ),
        "Works with": work_text.collaborators(work, few),
        "Network": [] if is_git else _network(profile),
        "Measured quality": work_text.quality(work, None if is_whole else 1),
        "Quality metrics": [] if is_git else _scores(profile),
        "Repositories": _repos(profile, is_whole),
    }
    layout.show_sections([*_heading(profile.person), _summary(profile.person)], sections)


def show_period(profile: Profile, period: Period, since: date, until: date) -> None:
    months = [one for one in profile.history if since.replace(day=1) <= one.month <= until]
    sections = {"From git": [*work_text.period(period)], "Whole months": [*_months(months)]}
    first = since if since > date.min else "the start"
    span = f"From {first} to {until if until < date.max else 'now'}"
    if not any(sections.values()):
        span += ", nothing of theirs is in the warehouse."
    layout.show_sections([*_heading(profile.person), text(f"\n{span}")], sections)


def _figure(label: str, value: float | None, unit: str = "") -> Text:
    return text(f"{label:<20}{'unknown' if value is None else f'{value:,.0f}{unit}':>10}")


def _heading(person: Record) -> Lines:
    yield text(person["name"], "bold")
    is_git, when = person["source"] == "git", person["captured_at"]
    origin = "from git" if is_git else "from a page"
    facts = [
        f"contributor {person['contributor_id']}",
        person["organization"] or "organization unknown",
        f"{origin} {'read' if is_git else 'captured'} {when:%Y-%m-%d}" if when else "undated page",
        *["a bot"] * person["is_bot"],
    ]
    yield note(" · ".join(facts))


def _summary(person: Record) -> Text:
    return text(f"\n{person['summary'] or 'The summary is missing.'}")


def _statistics(person: Record) -> Lines:
    if person["source"] == "git":
        yield from _git_statistics(person)
        return
    yield _figure("Commits", person["commits"])
    yield _figure("Features", person["features"])
    yield _figure("Bugs", person["bugs"])
    if (share := person["feature_pct"]) is not None and (person["features"] or person["bugs"]):
        yield text(f"{'Split':<20}{share:>9.0f}% features, {100 - share:.0f}% bugs")
    yield _figure("Lines of code", person["lines_of_code"])
    yield _figure("Active months", person["active_months"])
    if person["coauthored_commits"] is not None:
        yield _figure("Co-authored in git", person["coauthored_commits"])
        yield _figure("AI-assisted in git", person["ai_assisted_commits"])


def _git_statistics(person: Record) -> Lines:
    if person["commits"]:
        yield text(
            f"{counted(person['commits'], 'commit')} in {counted(person['active_months'], 'month')}"
            f": {counted(person['features'], 'feature')}, {counted(person['bugs'], 'fix', 'fixes')}"
        )
    if person["lines_of_code"] is not None:
        yield text(f"Lines: {person['lines_added']:,} added, {person['lines_deleted']:,} deleted")
    counts = {
        "With AI help": person["ai_assisted_commits"],
        "By an AI agent for them": person["agent_commits"],
        "As co-author": person["coauthored_commits"],
    }
    if others := [f"{label}: {number:,}" for label, number in counts.items() if number]:
        yield text(". ".join(others))


def _network(profile: Profile) -> Lines:
    person = profile.person
    if person["network_size"] is None:
        yield note("Not shown on the page.")
        return
    yield _figure("People", person["network_size"])
    for label, column in (
        ("Same organization", "organization"),
        ("In the same repos", "shared_repo"),
    ):
        if person[f"{column}_size"] is not None:
            yield _figure(label, person[f"{column}_size"])
    if profile.members:
        yield text("Among them: " + ", ".join(name or "(forgotten)" for name in profile.members))


def _activity(profile: Profile, is_whole: bool) -> Lines:
    if not profile.history or not profile.activity:
        yield _no_months(profile.person)
        return
    months = profile.activity
    if not is_whole:  # For somebody who has left, the chart ends soon after they did.
        end = sum(one.month <= profile.history[0].month for one in months) + _CHARTED_MONTHS // 3
        months = months[:end][-_CHARTED_MONTHS:]
    yield from map(text, activity_chart(months, layout.page_width() - layout.INDENT))
    yield note(
        "Commits by month."
        + " ▒ is those of an AI agent for them." * any(one.agent_commits for one in months)
        + " ? marks a month that no capture could see." * any(one.commits is None for one in months)
    )


def _no_months(person: Record) -> Text:
    is_none = person["source"] == "git" or person["has_all_months"]
    return note("No dated commits of their own." if is_none else _MISSING)


def _history(profile: Profile, most: int | None) -> Lines:
    yield from _months(profile.history[:most])
    if most and (earlier := len(profile.history[most:])):
        yield note(f"For {counted(earlier, 'earlier month')}, add --all, or --since and --until.")
    if not profile.history and not _is_git(profile):
        yield _no_months(profile.person)
    elif profile.history and not profile.person["has_all_months"]:
        yield note(f"Incomplete: {_why_incomplete(profile)}.")


def _months(months: list[WorkMonth]) -> Lines:
    for one in months:
        counts = [
            f"{thing}s unknown" if number is None else counted(number, thing)
            for thing, number in (("commit", one.commits), ("feature", one.features))
        ]
        counts += [f"{one.agent_commits:,} more by an AI agent"] if one.agent_commits else []
        yield text(f"{one.month:%B %Y}: {', '.join(counts)}", "bold")
        yield text(one.narrative) if one.narrative else note("The narrative is cut off.")


def _why_incomplete(profile: Profile) -> str:
    person = profile.person
    if person["source"] == "git":
        return "a repository was read only in part, or a commit has no usable date"
    if (person["active_months"] or 0) > len(profile.history):
        return (
            f"the captures show {len(profile.history)} of {person['active_months']} active months"
        )
    return "the page is cut off"


def _scores(profile: Profile) -> Lines:
    if profile.scores is None:
        yield note(_MISSING)
        return
    for column, score in profile.scores.items():
        label = column.removesuffix("_pct").capitalize().replace("Ai_", "AI ")
        bar = "" if score is None else "  " + "■" * round(score * _SCORE_BAR / 100)
        yield text(f"{label:<20}{'unknown' if score is None else f'{score:.1f}%':>10}{bar}")
    yield note(
        "These are the site's own opinion. AI usage has a floor of 20%, which may mean none."
    )


def _is_git(profile: Profile) -> bool:
    return bool(profile.person["source"] == "git")


def _list(label: str, items: list[Skill] | None) -> Text:
    if items is None:
        return note(f"{label}: missing")
    return text(f"{label}: {', '.join(item.skill for item in items) or 'none'}")


def _skills(profile: Profile) -> Lines:
    if profile.languages is None and profile.skills is None:
        yield note(_MISSING)
        return
    yield _list("Languages", profile.languages)
    yield _list("Skills", profile.skills)
    if profile.person["has_capped_skills"]:
        yield note("The list stops at its cap of 15. The repositories may show more.")


def _repos(profile: Profile, is_whole: bool) -> Lines:
    if is_whole:
        yield from (line for card in profile.cards for line in _card(card))
    else:
        yield from layout.columns([(card.repo, _dates(card)) for card in profile.cards], _FEW + 2)
    if not _is_git(profile) and profile.person["has_all_repos"] and profile.is_cut:
        yield note("The page is cut off, so its last list may be incomplete.")
    elif not _is_git(profile) and not profile.person["has_all_repos"]:
        yield note(
            "Incomplete: the page is cut off, so there may be more." if profile.cards else _MISSING
        )
    if profile.mentions:
        yield text("Named only in the prose: " + ", ".join(repo for _, repo in profile.mentions))


def _card(card: RepoCard) -> Lines:
    yield text(card.repo + " (from git)" * (card.source == "git"), "bold")
    yield text(_dates(card))
    yield _list("Languages", card.languages)
    yield _list("Skills", card.skills)


def _dates(card: RepoCard) -> str:
    if not card.first_month:
        return "Dates: missing"
    months = f", {counted(card.active_months, 'active month')}" if card.active_months else ""
    return f"{month(card.first_month)} to {month(card.last_month)}{months}"
