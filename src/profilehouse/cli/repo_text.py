"""A repository's answers, in words that fit one screen."""

from collections.abc import Iterator

from profilehouse.cli.review_text import repo_reviews
from profilehouse.cli.work_text import MEASURES, measure, next_best
from profilehouse.queries.areas import KeyPerson
from profilehouse.queries.duties import Holder
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.wording import (
    Blocks,
    Table,
    Wording,
    counted,
    first_rows,
    folder,
    in_words,
    month,
    percent,
)

_SHOWN = 4


def repo_wording(profile: RepoProfile) -> Wording:
    sections = {
        "Rests on": _key_people(profile) if profile.key_people else _all_time(profile),
        "Whom to ask": _areas(profile),
        "Declared owners": _ownership(profile),
        "Known by one active person": _sole_areas(profile),
        f"In {'its' if profile.health.is_dormant else 'the'} last 12 months": _lately(profile),
        "Reviews": repo_reviews(profile.reviews) if _was_read(profile) else [],
        "Measured quality": _quality(profile),
    }
    return Wording(profile.health.repo, [*_notes(profile)], sections)


def _was_read(profile: RepoProfile) -> bool:
    return profile.health.is_read_from_git or profile.reviews is not None


def _notes(profile: RepoProfile) -> Iterator[str]:
    health = profile.health
    if profile.reviews and not health.is_read_from_git:
        yield "Only its pull requests and issues are known, and none of its commits."
        return
    if not health.contributors and health.is_read_from_git:
        yield "Only bots have committed to it."
        return
    people = counted(health.contributors, "person", "people")
    span = f"{month(health.first_month)} to {month(health.last_month)}"
    if not health.is_read_from_git:
        yield f"{people} with a page, {span}. For its real figures, read it with --git."
        return
    agents = f" ({health.agent_commits:,} through agents)" if health.agent_commits else ""
    commits = counted(health.credited_commits, "commit")
    yield f"{commits} by {people}{agents}, {span}, without bots"
    if health.is_dormant:
        last_day = health.last_work_day or health.as_of
        yield f"It is dormant, so these answers are as of {last_day}."
    elif health.is_quiet:
        yield (
            f"It shows no work after {health.last_work_day}, so its people may count as quiet. "
            "If the clone is behind, fetch it and run again."
        )
    if not profile.risk:
        yield "Only version 1 profile files were loaded. For its areas, read it with --git."
    elif health.is_partly_read:
        yield "Part of its history was not read, or is of people who were forgotten."


def _key_people(profile: RepoProfile) -> Blocks:
    assert profile.risk
    rows = [
        (
            _named(person, profile),
            f"{percent(person.recent_pct)} of the last year's commits" + _main_duty(person),
            f"{percent(person.lines_pct)} of the lines" * (person.lines_pct is not None),
        )
        for person in profile.key_people
    ]
    yield from first_rows(("Person", "Commits", "Lines"), rows, _SHOWN + 1)
    yield from _duties(profile)
    if (orphaned := profile.risk.orphaned_pct) is not None:
        yield f"{percent(orphaned)} of the lines have no active author."


def _main_duty(person: KeyPerson) -> str:
    """It explains a key person who writes little."""
    share, duty = max((person.merges_pct or 0, "merges"), (person.reviews_pct or 0, "reviews"))
    return f", {percent(share)} of the {duty}" * (share > (person.recent_pct or 0))


def _all_time(profile: RepoProfile) -> Blocks:
    if factor := profile.health.absence_factor:
        yield f"Over all time, {counted(factor, 'person', 'people')} made half of its commits."
    elif profile.people:
        yield "Unknown, because too few of its commits are known. The busiest people known:"
    rows = [
        (
            person.name,
            "at least " * bool(person.unplaced_commits) + counted(person.commits, "commit"),
            f"last {month(person.last_month)}",
        )
        for person in profile.people[: _SHOWN + 1]
    ]
    yield Table(("Person", "Commits", "Last"), rows)


def _duties(profile: RepoProfile) -> Blocks:
    for duty in profile.duties:
        holders = [f"{_named(one, profile)} {one.done:,}" for one in duty.holders[:3]]
        kind = duty.kind + " of others' work" * (duty.kind == "merges")
        yield f"Of the last year's {kind} ({duty.total:,}): {', '.join(holders)}"


def _areas(profile: RepoProfile) -> Blocks:
    rows = [
        ("" if place else folder(area.area), f"{expert.name}: {expert.why}")
        for area in profile.areas[:_SHOWN]
        for place, expert in enumerate(area.experts)
    ]
    yield Table(("Folder", "Expert"), rows)


def _named(person: Holder | KeyPerson, profile: RepoProfile) -> str:
    """Where the whole repository is quiet, its note says so instead."""
    is_quiet = bool(person.is_quiet) and not profile.health.is_quiet
    return person.name + (" (inactive)" if person.is_active is False else " (quiet)" * is_quiet)


def _ownership(profile: RepoProfile) -> Blocks:
    if not (found := profile.ownership):
        return
    lists = {
        "Owners who have gone": found.gone_owners,
        "Nobody owns": [*map(folder, found.unowned_areas)],
        "Experts whom nobody declared": found.undeclared_experts,
    }
    lines = [f"{label}: {in_words(names, _SHOWN)}" for label, names in lists.items() if names]
    yield from lines or ["Nothing in the history speaks against them."]


def _sole_areas(profile: RepoProfile) -> Blocks:
    rows = [
        (
            folder(area.area),
            counted(area.lines, "line"),
            area.name,
            f"next: {next_best(area)}",
        )
        for area in profile.sole_areas
    ]
    return first_rows(("Folder", "Size", "Known by", "Next best"), rows, _SHOWN)


def _lately(profile: RepoProfile) -> Blocks:
    risk, ai = profile.risk, profile.ai
    if not risk or risk.active_people is None:
        return
    people = counted(risk.active_people, "person", "people")
    commits = counted(risk.recent_credited_commits or 0, "commit")
    yield f"{commits}, and {people} still active, up to {risk.as_of}"
    if busiest := profile.active_people[:_SHOWN]:
        yield "Busiest: " + ", ".join(f"{p.name} ({p.recent_credited_commits:,})" for p in busiest)
    known = [row for row in profile.organizations if row.organization][:_SHOWN]
    if known:
        shown = known + [row for row in profile.organizations if not row.organization]
        shares = (f"{row.organization or 'unknown'} {percent(row.commits_pct)}" for row in shown)
        yield f"Organizations: {', '.join(shares)}"
    if ai and ai.commits:
        before = "" if ai.earlier_pct is None else f" ({percent(ai.earlier_pct)} the year before)"
        tool = f", most often {ai.main_tool}" * bool(ai.main_tool)
        yield f"AI: {percent(ai.recent_pct)} of commits declare a tool{before}{tool}"


def _quality(profile: RepoProfile) -> Blocks:
    values = {row.measure: row.value for row in profile.quality if row.value is not None}
    shown = [name for name in MEASURES if name in values and name != "ai_pct"]
    if shown:
        yield "; ".join(f"{MEASURES[name]}: {measure(name, values[name])}" for name in shown)
    if fixes := profile.fix_areas[:3]:
        places = ", ".join(
            f"{folder(row.area)} ({percent(row.value)}, against {percent(row.expected)})"
            for row in fixes
        )
        yield f"Beside the code of the same months, fixes pile up in {places}"
