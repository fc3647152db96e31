"""Reads decisions from a CSV file, as spreadsheets save it."""

import re
from collections.abc import Sequence
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files.members import read_text
from profilehouse.sources.lists.tables import read_table

_WHOLE_NUMBER = re.compile(r"'?(\d{1,18}|\d{1,3}(?:[,\s]\d{3}){1,5})(?:[.,]00?)?")


def read_decisions(file: Path, columns: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each row's place in the file, and its cells in the order of `columns`."""
    step = f"Give it a header row with the columns {','.join(columns)}."
    if "organization" in columns:
        step += " For addresses, logins or names in place of ids, use `profilehouse roster`."
    _, header, rows = read_table(
        file, read_text(file), lambda header: set(columns) <= set(header), step
    )
    places = [header.index(column) for column in columns]
    return [(f"{file}:{line}", [cells[place] for place in places]) for line, cells in rows]


def as_id(cell: str) -> int:
    if match := _WHOLE_NUMBER.fullmatch(cell):
        return int(re.sub(r"\D", "", match[1]))
    raise ProfilehouseError(f'"{cell[:40]}" is no id. An id is a whole number.')
