"""Reads the files of a roster, each in the format that its content shows."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.roster import RosterRow
from profilehouse.sources.files.members import read_text
from profilehouse.sources.files.pages import MEGABYTE
from profilehouse.sources.lists.gitdm import is_gitdm, read_gitdm, without_strangers
from profilehouse.sources.lists.roster_table import Columns, read_roster_table

ROSTER_LIMIT = 64 * MEGABYTE


class Roster(NamedTuple):
    rows: list[RosterRow]
    columns: dict[str, Columns]  # For each file that is a table.


def read_roster(files: Sequence[Path]) -> Roster:
    roster = Roster([], {})
    files = list({file.resolve(): file for file in files}.values())
    are_names_enough = len({file.name for file in files}) == len(files)
    for file in files:
        label = file.name if are_names_enough else str(file)
        label = label.encode(errors="backslashreplace").decode()
        if is_gitdm(text := read_text(file, ROSTER_LIMIT)):
            rows = list(read_gitdm(file, label, text))
        else:
            rows, roster.columns[label] = read_roster_table(file, label, text)
        # A list of everybody, with only some filled in, is the natural file to give.
        if not (
            filled := [
                row for row in rows if row.organization or row.team or (row.left_on and row.who)
            ]
        ):
            raise ProfilehouseError(
                f"{file} gives nobody an organization or a team. Fill in a row."
            )
        roster.rows.extend(filled)
    return roster._replace(rows=without_strangers(roster.rows))
