"""`roster`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import wait_option, warehouse_option
from profilehouse.cli.run import change_warehouse
from profilehouse.cli.terminal import counted, say, show

if TYPE_CHECKING:
    from profilehouse.queries.roster import Match, Place
    from profilehouse.schemas.roster import RosterRow
    from profilehouse.sources.lists.roster_table import Columns
    from profilehouse.warehouse.connection import Connection

_SHOWN_ROWS = 50
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@click.option("--dry-run", is_flag=True, help="Show the columns and the matches, and load nothing.")
@warehouse_option
@wait_option
def roster(files: tuple[Path, ...], dry_run: bool, **options: Any) -> None:
    """Load people's organizations, teams and departures.

    Each FILE is a CSV file, such as a personnel system's export, or one of CNCF gitdm's
    developers_affiliations*.txt. A CSV file needs a column email, login or name, and a column
    organization, team or termination date. The columns start and end may give dates.
    """
    from profilehouse.queries.employers import employer_coverage
    from profilehouse.queries.roster import roster_matches
    from profilehouse.sources.lists.rosters import read_roster
    from profilehouse.warehouse.roster import record_roster

    rows, columns = read_roster(files)
    for file, own in columns.items():
        _show_columns(file, own)
    numbers: list[int] = []

    def decide(draft: Connection) -> None:
        numbers.append(record_roster(draft, rows))

    def inspect(draft: Connection) -> None:
        matches.update(roster_matches(draft, numbers[-1]))
        shares.append(employer_coverage(draft).affiliated_pct)

    matches: dict[Place, list[Match]] = {}
    shares: list[float | None] = []
    change_warehouse("roster", decide=decide, inspect=inspect, is_dry_run=dry_run, **options)
    _report("Dry run" if dry_run else f"Decision {numbers[-1]}", rows, matches, dry_run)
    if shares[-1] is not None and any(row.organization for row in rows):
        show(f"With it, the employer is known for {shares[-1]:.0f}% of people's commits.")
    say("Nothing was loaded." if dry_run else f"`profilehouse undo {numbers[-1]}` takes it back.")


def _show_columns(file: str, columns: Columns) -> None:
    width = max(len(header) for header, _ in columns)
    show(f"Columns of {file}:")
    for header, field in columns:
        if field:
            show(f"  {header:<{width}}  {field}")
    if ignored := [header for header, field in columns if not field]:
        show(f"  Ignored: {', '.join(ignored)}")


def _report(
    title: str, rows: Sequence[RosterRow], matches: dict[Place, list[Match]], is_dry_run: bool
) -> None:
    matched = [(row, own) for row in rows if (own := matches.get((row.file, row.line)))]
    sure = [(row, match) for row, own in matched for match in own if match.is_sure]
    people = counted(len({match.contributor_id for _, match in sure}), "person", "people")
    applied = sum(own[0].is_sure for _, own in matched)
    show(f"{title}: {applied:,} of {counted(len(rows), 'row')} matched {people}.")
    for row, match in sure if is_dry_run else ():
        show(f"{_place(row)} {_named([match])}, by {match.matched_by}: {_content(row)}")
    # The rows of one entry have the same doubt.
    doubts = {(row.file, row.entry or row.line): _doubt(row, own) for row, own in matched[::-1]}
    _show_some([line for line in reversed(doubts.values()) if line])
    unmatched = [row for row in rows if (row.file, row.line) not in matches]
    if len(unmatched) > _SHOWN_ROWS:
        show(f"{len(unmatched):,} rows matched nobody. The view `roster_rows` has their lines.")
    else:
        _show_some([f"{_place(row)} {row.who or 'The row'} matched nobody." for row in unmatched])
    if unmatched:
        say("A row that matched nobody is kept, and applies when its person arrives.")


def _content(row: RosterRow) -> str:
    has_left = row.left_on and row.left_on == row.last_day
    parts = (
        *(row.organization, row.team and f"team {row.team}"),
        row.first_day and f"from {row.first_day}",
        row.last_day and f"{'left on' if has_left else 'to'} {row.last_day}",
    )
    return ", ".join(str(part) for part in parts if part) or "has not left"


def _doubt(row: RosterRow, matches: Sequence[Match]) -> str | None:
    start = f"{_place(row)} {row.who}"
    if sure := [match for match in matches if match.is_sure]:
        ids = " ".join(str(match.contributor_id) for match in sure)
        step = f"It applies to each. If they are one person, run `profilehouse merge {ids}`."
        return f"{start} matched several: {_named(sure)}. {step}" if len(sure) > 1 else None
    step = "It is not applied. Give the address or login that they use in git."
    if len(matches) > 1:
        return f"{start} matched several: {_named(matches)}. {step}"
    if matches[0].matched_by != "name":
        return f"{start} could be {_named(matches)}, whom another entry fits as well or better."
    return f"{start} could be {_named(matches)}, as could a namesake in the file. {step}"


def _place(row: RosterRow) -> str:
    return f"{row.file}:{row.line}:"


def _named(matches: Sequence[Match]) -> str:
    return ", ".join(f"{match.name} ({match.contributor_id})" for match in matches)


def _show_some(lines: Sequence[str]) -> None:
    for line in lines[:_SHOWN_ROWS]:
        show(line)
    if len(lines) > _SHOWN_ROWS:
        show(f"...and {len(lines) - _SHOWN_ROWS:,} more. The view `roster_rows` has them all.")
