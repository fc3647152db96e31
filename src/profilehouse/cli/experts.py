"""`experts`."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from profilehouse.cli.options import format_option, guard_option, warehouse_option
from profilehouse.cli.results import show_rows
from profilehouse.cli.show import typed_text
from profilehouse.cli.terminal import counted, say

if TYPE_CHECKING:
    from profilehouse.queries.experts import Evidence, Expert, Miss, Searched

_COLUMNS = ("contributor_id", "name", "organization", "active_months", "last_month", "why")
_TABLE_ROWS = 20


def first_of_month(text: str) -> date:
    for layout in ("%Y-%m", "%Y-%m-%d", "%Y"):
        with suppress(ValueError):
            return datetime.strptime(text, layout).date().replace(day=1)
    raise ValueError(f"{text!r} is no month. Write it like 2026-03.")


@click.command()
@click.argument("skills", metavar="SKILL...", nargs=-1, required=True, type=typed_text)
@click.option("--repo", type=typed_text, metavar="OWNER/NAME", help="Only people who work there.")
@click.option("--org", type=typed_text, metavar="DOMAIN", help="Only that organization's people.")
@click.option(
    "--since",
    type=first_of_month,
    metavar="MONTH",
    help="Only skills shown in that month or later.",
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    help=f"The most people to list.  [default: {_TABLE_ROWS} in a table, else all]",
)
@format_option
@guard_option
@warehouse_option
def experts(
    skills: tuple[str, ...],
    repo: str | None,
    org: str | None,
    since: date | None,
    limit: int | None,
    output_format: str,
    guard_formulas: bool,
    warehouse: Path,
) -> None:
    """Find the people who show every SKILL, and say why.

    A SKILL can be a language, in any case, or a synonym. Quote one of several words. People with
    the most active months in a repository that shows it come first; scores play no part.
    """
    from profilehouse.queries import experts as search
    from profilehouse.queries.search import open_for_answers

    scope = search.Scope(repo, org and org.removeprefix("@"))
    with open_for_answers(warehouse, "skill_experts") as connection:
        canonical = search.canonical_skills(connection, skills)
        found = search.find_experts(connection, canonical, scope, since)
        searched = search.count_searched(connection, scope)
        misses = [] if found else search.misses(connection, canonical, scope)
    listed = found[: limit or (_TABLE_ROWS if output_format == "table" else None)]
    _show_experts(listed, output_format, guard_formulas)
    for miss in misses:
        _say_missed(miss)
    _say_how_many(canonical, len(found), searched)
    if len(listed) < len(found):
        say(f"The first {len(listed):,} are listed. --limit lists more.")


def _show_experts(listed: list[Expert], output_format: str, guard_formulas: bool) -> None:
    rows = [_row(expert) for expert in listed]
    if output_format != "table":
        show_rows(_COLUMNS, rows, output_format, guard_formulas=guard_formulas)
    elif rows:
        # The reason repeats the months, and needs the room.
        narrow = [(*row[:3], row[-1]) for row in rows]
        show_rows(("id", "name", "organization", "why"), narrow, output_format)


def _row(expert: Expert) -> tuple[object, ...]:
    why = " ".join(map(_why, expert.evidence))
    return (*expert[:3], expert.active_months, expert.last_month, why)


def _why(evidence: Evidence) -> str:
    if not evidence.repo_names:
        return f"{evidence.skill}: on the profile's list only."
    places = evidence.repo_names
    if evidence.active_months and evidence.last_month:
        months = counted(evidence.active_months, "active month")
        at_least = "at least " if ", " in places else ""
        places += f" ({at_least}{months}, the last in {evidence.last_month:%b %Y})"
    listed = ", and on the profile's list" if evidence.is_on_profile_list else ""
    return f"{evidence.skill}: in {places}{listed}."


def _say_how_many(skills: list[str], found: int, searched: Searched) -> None:
    if not any(searched):
        say("There is nobody to search.")
        return
    people = counted(searched.with_skills, "person", "people")
    say(f"{' and '.join(skills)}: {counted(found, 'match', 'matches')} among {people} searched.")
    without = counted(searched.without_skills, "person has", "people have")
    say(f"{without} no skills to search.")
    if searched.with_capped_skills:
        lists = counted(searched.with_capped_skills, "searched list stops", "searched lists stop")
        say(f"{lists} at the cap of 15, which hides the end of the alphabet.")


def _say_missed(miss: Miss) -> None:
    near = f" Nearest: {', '.join(miss.near)}." if miss.near else ""
    say(f'The warehouse has no {miss.kind} "{miss.typed}".{near}')
