"""A repository's answers, laid out for one screen."""

from profilehouse.cli import layout
from profilehouse.cli.layout import Lines, columns, folder, month, note, percent, text
from profilehouse.cli.terminal import counted
from profilehouse.cli.work_text import MEASURES, measure, next_best
from profilehouse.queries.repo_profile import RepoProfile
from profilehouse.queries.sections import Record

_SHOWN = 4


def show_repo(profile: RepoProfile) -> None:
    sections = {
        "Rests on": _key_people(profile) if profile.key_people else _all_time(profile),
        "Whom to ask": _areas(profile),
        "Known by one active person": _sole_areas(profile),
        f"In {'its' if profile.health['is_dormant'] else 'the'} last 12 months": _lately(profile),
        "Measured quality": _quality(profile),
    }
    layout.show_sections(_heading(profile), sections)


def _heading(profile: RepoProfile) -> Lines:
    health = profile.health
    yield text(health["repo"], "bold")
    if health["contributors"] is None:
        yield note("Only bots have committed to it.")
        return
    people = counted(health["contributors"], "person", "people")
    span = f"{month(health['first_month'])} to {month(health['last_month'])}"
    if not health["is_read_from_git"]:
        yield note(f"{people} with a page, {span}. For its real figures, read it with --git.")
        return
    agents = f" ({health['agent_commits']:,} through agents)" if health["agent_commits"] else ""
    commits = counted(health["credited_commits"], "commit")
    yield note(f"{commits} by {people}{agents}, {span}, without bots")
    if health["is_dormant"]:
        last_day = health["last_work_day"] or health["as_of"]
        yield note(f"It is dormant, so these answers are as of {last_day}.")
    if not profile.risk:
        yield note("Only version 1 profile files were loaded. For its areas, read it with --git.")
    elif health["is_partly_read"]:
        yield note("Part of its history was not read, or is of people who were forgotten.")


def _key_people(profile: RepoProfile) -> Lines:
    assert profile.risk
    rows = [
        (
            person["name"],
            f"{percent(person['recent_pct'])} of the last year's commits",
            f"{percent(person['lines_pct'])} of the lines" * (person["lines_pct"] is not None),
        )
        for person in profile.key_people
    ]
    yield from columns(rows, _SHOWN + 1)
    if (orphaned := profile.risk["orphaned_pct"]) is not None:
        yield text(f"{percent(orphaned)} of the lines have no active author.")


def _all_time(profile: RepoProfile) -> Lines:
    if factor := profile.health["absence_factor"]:
        yield text(
            f"Over all time, {counted(factor, 'person', 'people')} made half of its commits."
        )
    elif profile.people:
        yield text("Unknown, because too few of its commits are known. The busiest people known:")
    rows = [
        (
            person["name"],
            "at least " * bool(person["unplaced_commits"]) + counted(person["commits"], "commit"),
            f"last {month(person['last_month'])}",
        )
        for person in profile.people[: _SHOWN + 1]
    ]
    yield from columns(rows)


def _areas(profile: RepoProfile) -> Lines:
    rows = [
        (folder(area["area"]), ", ".join(map(_expert, area["experts"])))
        for area in profile.areas[: _SHOWN + 2]
    ]
    return columns(rows)


def _expert(person: Record) -> str:
    return f"{person['name']}{' (inactive)' * (person['is_active'] is False)}"


def _sole_areas(profile: RepoProfile) -> Lines:
    rows = [
        (
            folder(area["area"]),
            counted(area["lines"], "line"),
            area["name"],
            f"next: {next_best(area)}",
        )
        for area in profile.sole_areas
    ]
    return columns(rows, _SHOWN)


def _lately(profile: RepoProfile) -> Lines:
    risk, ai = profile.risk, profile.ai
    if not risk or risk["active_people"] is None:
        return
    people = counted(risk["active_people"], "person", "people")
    yield text(f"{counted(risk['recent_commits'], 'commit')} by {people}, up to {risk['as_of']}")
    if busiest := profile.active_people[:_SHOWN]:
        yield text(
            "Busiest: " + ", ".join(f"{p['name']} ({p['recent_commits']:,})" for p in busiest)
        )
    known = [row for row in profile.organizations if row["organization"]][:_SHOWN]
    if known:
        shown = known + [row for row in profile.organizations if not row["organization"]]
        shares = (
            f"{row['organization'] or 'unknown'} {percent(row['commits_pct'])}" for row in shown
        )
        yield text(f"Organizations: {', '.join(shares)}")
    if ai and ai["commits"]:
        before = (
            "" if ai["earlier_pct"] is None else f" ({percent(ai['earlier_pct'])} the year before)"
        )
        tool = f", most often {ai['main_tool']}" * bool(ai["main_tool"])
        yield text(f"AI: {percent(ai['recent_pct'])} of commits declare a tool{before}{tool}")


def _quality(profile: RepoProfile) -> Lines:
    values = {row["measure"]: row["value"] for row in profile.quality if row["value"] is not None}
    shown = [name for name in MEASURES if name in values and name != "ai_pct"]
    if shown:
        yield text("; ".join(f"{MEASURES[name]}: {measure(name, values[name])}" for name in shown))
    if fixes := profile.fix_areas[:3]:
        places = ", ".join(f"{folder(row['area'])} ({percent(row['value'])})" for row in fixes)
        yield text(
            f"Fixes are {percent(fixes[0]['repo_value'])} of commits, and pile up in {places}"
        )
