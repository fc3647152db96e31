"""A person's profile, in words."""

from functools import partial

from profilehouse.cli import page_text, review_text, work_text
from profilehouse.cli.chart import activity_chart
from profilehouse.cli.page_text import MISSING, listed
from profilehouse.queries.person import PersonProfile
from profilehouse.queries.profile_records import Contributor, Profile, RepoCard, WorkMonth
from profilehouse.wording import (
    Blocks,
    Chart,
    Heading,
    Note,
    Table,
    Wording,
    counted,
    first_rows,
    month,
)

_FEW, _FEW_MONTHS, _CHARTED_MONTHS = 3, 2, 18


def profile_wording(profile: PersonProfile, *, is_whole: bool, with_evidence: bool) -> Wording:
    """Unless it is whole, each long list is cut short, to fit about two screens."""
    person, work = profile.person, profile.work
    few, is_git = None if is_whole else _FEW, _is_git(profile)
    sections = {
        "Summary": prose(person.summary or "The summary is missing.", person.summary_model),
        "Statistics": _git_statistics(person) if is_git else page_text.statistics(person),
        "Activity": _activity(profile, is_whole),
        "Work history": _history(profile, None if is_whole else _FEW_MONTHS),
        "Evidence": _evidence(profile, is_whole) if with_evidence else [],
        "Works on": work_text.areas(work, few),
        "Rests on them": work_text.rests_on(work, few),
        "Pull requests": review_text.forge_work(profile.forge_work, few),
        "Skills and technologies": (
            work_text.skills(work, is_whole=is_whole) if is_git else page_text.skills(profile)
        ),
        "Works with": work_text.collaborators(work, few),
        "Network": [] if is_git else page_text.network(profile),
        "Measured quality": work_text.quality(
            work.quality[: None if is_whole else 1], "over all time"
        ),
        "Quality metrics": [] if is_git else page_text.scores(profile),
        "Repositories": _repos(profile, is_whole),
    }
    return Wording(person.name, [who(person)], sections)


def who(person: Contributor) -> str:
    is_page, when = person.source == "page", person.captured_at
    origin = {"page": "from a page captured", "git": "from git read", "forge": "from a forge read"}
    facts = [
        f"contributor {person.contributor_id}",
        person.organization or "organization unknown",
        f"{origin[person.source]} {when:%Y-%m-%d}" if when else "undated page" * is_page,
        "a bot" * person.is_bot,
        _status(person),
    ]
    return " · ".join(filter(None, facts))


def _status(person: Contributor) -> str:
    if person.has_left:
        return "has left"
    if person.has_history_ended:
        return f"no work read after {month(person.last_work_day)}, near the end of the history"
    if person.is_active is False:
        return f"inactive since {month(person.last_work_day)}"
    return f"quiet since {month(person.last_work_day)}" if person.is_quiet else ""


def prose(text: str, model: str | None) -> Blocks:
    yield text
    if model:
        yield Note(f"Rewritten by the language model {model}.")


def _evidence(profile: PersonProfile, is_whole: bool) -> Blocks:
    shown = {None, *(one.month for one in profile.history[: None if is_whole else _FEW_MONTHS])}
    for one in (one for one in profile.sentences if one.month in shown):
        yield Heading(f"{month(one.month) if one.month else 'Summary'}: {one.sentence}")
        rows = [((c.sha or "")[:9], str(c.day or ""), c.subject or "") for c in one.commits]
        yield Table(("Commit", "Day", "Subject"), rows)
        if more := one.evidence_commits - len(rows):
            yield Note(f"and {more:,} more, in the view `sentence_commits`")


def _git_statistics(person: Contributor) -> Blocks:
    if person.commits:
        yield (
            f"{counted(person.commits, 'commit')} in {counted(person.active_months or 0, 'month')}"
            f": {counted(person.features or 0, 'feature')}, "
            f"{counted(person.bugs or 0, 'fix', 'fixes')}"
        )
    if person.lines_of_code is not None:
        yield f"Lines: {person.lines_added:,} added, {person.lines_deleted:,} deleted"
    counts = {
        "With AI help": person.ai_assisted_commits,
        "By an AI agent for them": person.agent_commits,
        "As co-author": person.coauthored_commits,
    }
    if others := [f"{label}: {number:,}" for label, number in counts.items() if number]:
        yield ". ".join(others)


def _activity(profile: Profile, is_whole: bool) -> Blocks:
    if not profile.history or not profile.activity:
        yield _no_months(profile.person)
        return
    shown = profile.activity
    if not is_whole:  # For somebody who has left, the chart ends soon after they did.
        end = sum(one.month <= profile.history[0].month for one in shown) + _CHARTED_MONTHS // 3
        shown = shown[:end][-_CHARTED_MONTHS:]
    yield Chart(partial(activity_chart, shown))
    yield Note(
        "Commits by month."
        + " ▒ is those of an AI agent for them." * any(one.agent_commits for one in shown)
        + " ? marks a month that no capture could see." * any(one.commits is None for one in shown)
    )


def _no_months(person: Contributor) -> str:
    is_none = person.source != "page" or person.has_all_months
    return Note("No dated commits of their own." if is_none else MISSING)


def _history(profile: Profile, most: int | None) -> Blocks:
    yield from months(profile.history[:most])
    if most and (earlier := len(profile.history[most:])):
        yield Note(f"For {counted(earlier, 'earlier month')}, add --all, or --since and --until.")
    if not profile.history and not _is_git(profile):
        yield _no_months(profile.person)
    elif profile.history and not profile.person.has_all_months:
        yield Note(f"Incomplete: {_why_incomplete(profile)}.")


def months(history: list[WorkMonth]) -> Blocks:
    for one in history:
        counts = [
            f"{thing}s unknown" if number is None else counted(number, thing)
            for thing, number in (("commit", one.commits), ("feature", one.features))
        ]
        counts += [f"{one.agent_commits:,} more by an AI agent"] if one.agent_commits else []
        yield Heading(f"{one.month:%B %Y}: {', '.join(counts)}")
        yield from prose(one.narrative or Note("The narrative is cut off."), one.narrative_model)


def _why_incomplete(profile: Profile) -> str:
    person = profile.person
    if person.source != "page":
        return "a repository was read only in part, or a commit has no usable date"
    if (person.active_months or 0) > len(profile.history):
        return f"the captures show {len(profile.history)} of {person.active_months} active months"
    return "the page is cut off"


def _is_git(profile: Profile) -> bool:
    return profile.person.source != "page"


def _repos(profile: Profile, is_whole: bool) -> Blocks:
    if is_whole:
        yield from (line for card in profile.cards for line in _card(card))
    else:
        rows = [(card.repo, _dates(card)) for card in profile.cards]
        yield from first_rows(("Repository", "When"), rows, _FEW + 2)
    if not _is_git(profile) and profile.person.has_all_repos and profile.is_cut:
        yield Note("The page is cut off, so its last list may be incomplete.")
    elif not _is_git(profile) and not profile.person.has_all_repos:
        yield Note(
            "Incomplete: the page is cut off, so there may be more." if profile.cards else MISSING
        )
    if profile.mentions:
        yield "Named only in the prose: " + ", ".join(one.repo for one in profile.mentions)


def _card(card: RepoCard) -> Blocks:
    yield Heading(card.repo + " (from git)" * (card.source == "git"))
    yield (_dates(card))
    yield listed("Languages", card.languages)
    yield listed("Skills", card.skills)


def _dates(card: RepoCard) -> str:
    if not card.first_month:
        return "Dates: missing"
    months = f", {counted(card.active_months, 'active month')}" if card.active_months else ""
    return f"{month(card.first_month)} to {month(card.last_month)}{months}"
