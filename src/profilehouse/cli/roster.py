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
    from profilehouse.queries.teams import Match
    from profilehouse.warehouse.roster import RosterRow

_SHOWN_ROWS = 50


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@warehouse_option
@wait_option
def roster(file: Path, warehouse: Path, **options: Any) -> None:
    """Load people's organizations and teams from a CSV file.

    The file needs a column email, login or name, and a column organization or team. The columns
    start and end may give dates. Other columns are ignored.
    """
    from profilehouse.api import connect
    from profilehouse.cli.roster_file import read_roster
    from profilehouse.queries.teams import roster_matches
    from profilehouse.warehouse.roster import record_roster

    rows = read_roster(file)
    numbers: list[int] = []
    change_warehouse(
        "roster", warehouse, decide=lambda db: numbers.append(record_roster(db, rows)), **options
    )
    with connect(warehouse) as connection:
        matches = roster_matches(connection, numbers[-1])
    _report(numbers[-1], file, rows, matches)
    say(f"`profilehouse undo {numbers[-1]}` takes it back.")


def _report(
    number: int, file: Path, rows: Sequence[RosterRow], matches: dict[int, list[Match]]
) -> None:
    sure = [match for row in rows for match in matches.get(row.line, ()) if match.is_sure]
    show(
        f"Decision {number}: {len({match.line for match in sure}):,} of {counted(len(rows), 'row')}"
        f" matched {counted(len({match.contributor_id for match in sure}), 'person', 'people')}."
    )
    doubtful = [_doubt(file, row, matches[row.line]) for row in rows if row.line in matches]
    _show_some([line for line in doubtful if line])
    unmatched = [row for row in rows if row.line not in matches]
    _show_some([f"{file}:{row.line}: {row.who or 'The row'} matched nobody." for row in unmatched])
    if unmatched:
        say("A row that matched nobody is kept, and applies when its person arrives.")
    if names := sorted(
        {r.organization for r in rows if r.organization and "." not in r.organization}
    ):
        say(
            f'"{names[0]}" is no domain, so it stays apart from the organization that addresses '
            "show. To make them one, write the domain, such as example.com."
        )


def _doubt(file: Path, row: RosterRow, matches: Sequence[Match]) -> str | None:
    people = ", ".join(f"{match.name} ({match.contributor_id})" for match in matches)
    start = f"{file}:{row.line}: {row.who}"
    if matches[0].is_sure:
        ids = " ".join(str(match.contributor_id) for match in matches)
        step = f"It applies to each. If they are one person, run `profilehouse merge {ids}`."
        return f"{start} matched several: {people}. {step}" if len(matches) > 1 else None
    step = "It is not applied. Give the address or login that they use in git."
    if len(matches) > 1:
        return f"{start} matched several: {people}. {step}"
    return f"{start} could be {people}, as could a namesake in the file. {step}"


def _show_some(lines: Sequence[str]) -> None:
    for line in lines[:_SHOWN_ROWS]:
        show(line)
    if len(lines) > _SHOWN_ROWS:
        show(f"...and {len(lines) - _SHOWN_ROWS:,} more. The view `roster_rows` has them all.")
