"""`experts`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from profilehouse.cli.formats import format_choice, show_answer
from profilehouse.cli.options import Command, guard_option, warehouse_option
from profilehouse.cli.results import show_rows
from profilehouse.cli.show import typed_text
from profilehouse.cli.terminal import counted, say
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.wording import Table, Wording, in_words

if TYPE_CHECKING:
    from profilehouse.queries.expert import Expert
    from profilehouse.queries.experts import Miss, Searched

_COLUMNS = (
    "contributor_id",
    "name",
    "organization",
    "active_months",
    "last_month",
    "why",
    "commits",
)
_TABLE_ROWS = 20


def first_of_month(text: str) -> date:
    for layout in ("%Y-%m", "%Y-%m-%d", "%Y"):
        with suppress(ValueError):
            return datetime.strptime(text, layout).date().replace(day=1)
    raise ValueError(f"{text!r} is no month. Write it like 2026-03.")


def _any_of(option: str, name: str, metavar: str, meaning: str) -> Callable[[Command], Command]:
    return click.option(option, name, type=typed_text, multiple=True, metavar=metavar, help=meaning)


@click.command()
@click.argument("typed_terms", metavar="[TERM]...", nargs=-1, type=typed_text)
@_any_of("--path", "paths", "PATH", "Only work in that folder or file.")
@_any_of("--repo", "repos", "NAME", "Only people who work there.")
@_any_of("--team", "teams", "TEAM", "Only that team of the roster.")
@_any_of("--org", "orgs", "DOMAIN", "Only that organization's people.")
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
@format_choice("table", ("table", "csv"))
@guard_option
@warehouse_option
def experts(
    typed_terms: tuple[str, ...],
    paths: tuple[str, ...],
    repos: tuple[str, ...],
    teams: tuple[str, ...],
    orgs: tuple[str, ...],
    since: date | None,
    limit: int | None,
    output_format: str,
    guard_formulas: bool,
    warehouse: Path,
) -> None:
    """Find the people who know every TERM, or a --path, and say why.

    A TERM is a skill or language under any spelling, or any word of paths and commit subjects.
    Quote one of several words. People with much recent work on it come first. Repeat a
    filter to allow any of its values.
    """
    if not (typed_terms or paths):
        raise click.UsageError("Give a TERM, such as python, or a --path.")
    from profilehouse.queries.expert_search import search_experts
    from profilehouse.queries.search import open_for_answers

    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "git_skills") as connection:
        search = search_experts(connection, typed_terms, paths, repos, teams, orgs, since)
    found = search.found
    listed = found[: limit or (None if output_format in ("csv", "json") else _TABLE_ROWS)]
    if output_format == "markdown":
        show_answer(listed, _wording([*typed_terms, *paths], listed), output_format)
    else:
        _show_experts(listed, output_format, guard_formulas)
    for miss in search.misses:
        _say_missed(miss)
    _say_how_many(search.asked, len(found), search.searched)
    if len(listed) < len(found):
        say(f"The first {len(listed):,} are listed. --limit lists more.")


def _show_experts(listed: list[Expert], output_format: str, guard_formulas: bool) -> None:
    if output_format != "table":
        rows = [
            (*_who(expert), expert.active_months, expert.last_month, expert.why, expert.commits)
            for expert in listed
        ]
        show_rows(_COLUMNS, rows, output_format, guard_formulas=guard_formulas)
    elif listed:
        # The reason repeats the figures, and needs the room.
        narrow = [(*_who(expert), expert.why) for expert in listed]
        show_rows(("id", "name", "organization", "why"), narrow, output_format)


def _wording(asked: list[str], listed: list[Expert]) -> Wording:
    rows = [(expert.name, expert.organization or "unknown", expert.why) for expert in listed]
    found = Table(("Person", "Employer", "Why"), rows) if rows else "Nobody was found."
    return Wording(f"Who knows {in_words(asked)}", [], {"The strongest first": [found]})


def _who(expert: Expert) -> tuple[int, str, str | None]:
    return expert.contributor_id, expert.name, expert.organization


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
