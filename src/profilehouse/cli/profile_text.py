"""A person's profile, laid out for the terminal."""

import shutil
from collections.abc import Iterator
from datetime import date

from rich.console import Console
from rich.text import Text

from profilehouse.cli.chart import activity_chart
from profilehouse.cli.terminal import console, counted, visible
from profilehouse.queries.profile import Profile, Record, RepoCard, Skill

_WIDEST = 100
_INDENT = 2
_MISSING = "Missing from the captured page."
_SCORE_BAR = 20

Lines = Iterator[Text]


def show_profile(profile: Profile) -> None:
    width = max(min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST), 20)
    sections = {
        "Statistics": _statistics(profile.person),
        "Network": _network(profile),
        "Activity": _activity(profile, width - _INDENT),
        "Work history": _history(profile),
        "Quality metrics": _scores(profile),
        "Skills and technologies": _skills(profile),
        "Repositories": _repos(profile),
    }
    out = console()
    out.width = width
    _print(out, _heading(profile.person), indent=0)
    for title, lines in sections.items():
        out.print(_text(f"\n{title}", "bold cyan"))
        _print(out, lines, _INDENT)


def _print(out: Console, lines: Lines, indent: int) -> None:
    wrapped = [part for line in lines for part in line.wrap(out, out.width - indent)]
    for part in wrapped:
        part.pad_left(indent)
        part.rstrip()
    out.print(Text("\n").join(wrapped), soft_wrap=True)


def _text(words: str, style: str = "") -> Text:
    return Text(visible(words), style, overflow="fold")


def _note(words: str) -> Text:
    return _text(words, "dim")


def _figure(label: str, value: float | None, unit: str = "") -> Text:
    return _text(f"{label:<20}{'unknown' if value is None else f'{value:,.0f}{unit}':>10}")


def _month(month: date | None) -> str:
    return f"{month:%b %Y}" if month else "unknown"


def _heading(person: Record) -> Lines:
    yield _text(person["name"], "bold")
    is_git, when = person["source"] == "git", person["captured_at"]
    origin = "from git" if is_git else "from a page"
    facts = [
        f"contributor {person['contributor_id']}",
        person["organization"] or "organization unknown",
        f"{origin} {'read' if is_git else 'captured'} {when:%Y-%m-%d}" if when else "undated page",
        *["a bot"] * person["is_bot"],
    ]
    yield _note(" · ".join(facts))
    yield _text(f"\n{person['summary'] or 'The summary is missing.'}")


def _statistics(person: Record) -> Lines:
    yield _figure("Commits", person["commits"])
    yield _figure("Features", person["features"])
    yield _figure("Bugs", person["bugs"])
    if (share := person["feature_pct"]) is not None and (person["features"] or person["bugs"]):
        yield _text(f"{'Split':<20}{share:>9.0f}% features, {100 - share:.0f}% bugs")
    yield _figure("Lines of code", person["lines_of_code"])
    yield _figure("Active months", person["active_months"])
    if person["coauthored_commits"] is not None:
        yield _figure("Co-authored in git", person["coauthored_commits"])
        yield _figure("AI-assisted in git", person["ai_assisted_commits"])


def _network(profile: Profile) -> Lines:
    person = profile.person
    if person["network_size"] is None:
        yield _note("Not shown on the page.")
        return
    yield _figure("People", person["network_size"])
    for label, column in (
        ("Same organization", "organization"),
        ("Shared repositories", "shared_repo"),
    ):
        if person[f"{column}_size"] is not None:
            yield _figure(label, person[f"{column}_size"])
    if profile.members:
        yield _text("Among them: " + ", ".join(name or "(forgotten)" for name in profile.members))


def _activity(profile: Profile, width: int) -> Lines:
    if not profile.history:
        yield _no_months(profile.person)
        return
    yield from map(_text, activity_chart(profile.activity, width))
    has_unseen = any(month.commits is None for month in profile.activity)
    yield _note("Commits by month." + " ? marks a month that no capture could see." * has_unseen)


def _no_months(person: Record) -> Text:
    is_none = person["source"] == "git" or person["has_all_months"]
    return _note("No dated commits of their own." if is_none else _MISSING)


def _history(profile: Profile) -> Lines:
    person = profile.person
    for month in profile.history:
        counts = [
            f"{thing}s unknown" if number is None else counted(number, thing)
            for thing, number in (("commit", month.commits), ("feature", month.features))
        ]
        yield _text(f"{month.month:%B %Y}: {', '.join(counts)}", "bold")
        yield _text(month.narrative) if month.narrative else _note("The narrative is cut off.")
        if month is not profile.history[-1]:
            yield _text("")
    if not profile.history:
        yield _no_months(person)
    elif not person["has_all_months"]:
        yield _note(f"\nIncomplete: {_why_incomplete(profile)}.")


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
        yield _note("None: git gives no basis for them." if _is_git(profile) else _MISSING)
        return
    for column, score in profile.scores.items():
        label = column.removesuffix("_pct").capitalize().replace("Ai_", "AI ")
        bar = "" if score is None else "  " + "■" * round(score * _SCORE_BAR / 100)
        yield _text(f"{label:<20}{'unknown' if score is None else f'{score:.1f}%':>10}{bar}")
    yield _note(
        "These are the site's own opinion. AI usage has a floor of 20%, which may mean none."
    )


def _is_git(profile: Profile) -> bool:
    return bool(profile.person["source"] == "git")


def _list(label: str, items: list[Skill] | None) -> Text:
    if items is None:
        return _note(f"{label}: missing")
    return _text(f"{label}: {', '.join(item.skill for item in items) or 'none'}")


def _skills(profile: Profile) -> Lines:
    if profile.languages is None and profile.skills is None:
        yield _note(_MISSING)
        return
    yield _list("Languages", profile.languages)
    yield _list("Skills", profile.skills)
    if profile.person["has_capped_skills"]:
        yield _note("The list stops at its cap of 15. The repositories may show more.")


def _repos(profile: Profile) -> Lines:
    for card in profile.cards:
        yield from _card(card)
        if card is not profile.cards[-1] or not profile.person["has_all_repos"]:
            yield _text("")
    if _is_git(profile):
        yield _note("Only repositories that were read, and that hold their commits, are listed.")
    elif not profile.person["has_all_repos"]:
        yield _note(
            "Incomplete: the page is cut off, so there may be more." if profile.cards else _MISSING
        )
    if profile.mentions:
        yield _text("Named only in the prose: " + ", ".join(repo for _, repo in profile.mentions))


def _card(card: RepoCard) -> Lines:
    yield _text(card.repo + " (from git)" * (card.source == "git"), "bold")
    months = f", {counted(card.active_months, 'active month')}" if card.active_months else ""
    if card.first_month:
        yield _text(f"{_month(card.first_month)} to {_month(card.last_month)}{months}")
    else:
        yield _note("Dates: missing")
    yield _list("Languages", card.languages)
    yield _list("Skills", card.skills)
