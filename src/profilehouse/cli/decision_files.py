"""Reads decisions from a CSV file, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files.members import read_text

_WHOLE_NUMBER = re.compile(r"'?(\d{1,18}|\d{1,3}(?:[,\s]\d{3}){1,5})(?:[.,]00?)?")
_LINES_ABOVE_HEADER = 20

Row = tuple[int, list[str]]  # Its line in the file, and its cells.


def read_decisions(file: Path, columns: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each row's place in the file, and its cells in the order of `columns`."""
    step = f"Give it a header row with the columns {','.join(columns)}."
    if "organization" in columns:
        step += " For addresses, logins or names in place of ids, use `profilehouse roster`."
    header, rows = read_table(file, lambda header: set(columns) <= set(header), step)
    places = [header.index(column) for column in columns]
    return [(f"{file}:{line}", [cells[place] for place in places]) for line, cells in rows]


def read_table(
    file: Path, is_header: Callable[[list[str]], bool], step: str
) -> tuple[list[str], list[Row]]:
    """The header, in snake_case, and the rows under it. `step` says how to mend a wrong header."""
    text = read_text(file)
    widest: list[str] = []
    for delimiter in ",;\t|":
        rows = list(_rows(file, text, delimiter))
        for start, (_, names) in enumerate(rows[:_LINES_ABOVE_HEADER]):
            header = ["_".join(re.findall(r"[^\W_]+", name.lower())) for name in names]
            if is_header(header):
                padding = [""] * len(header)
                below = rows[start + 1 :]
                return header, [(line, cells + padding) for line, cells in below if cells != names]
            widest = max(widest, names, key=len)
    found = f"Its columns are {', '.join(widest)[:200]}." if widest else "It is empty."
    raise ProfilehouseError(f"{file} lacks the expected columns. {found} {step}")


def _rows(file: Path, text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            is_comment = cells and cells[0].startswith(("#", "```")) and cells[0] != "#"
            if any(cells) and not is_comment:
                yield reader.line_num, cells
    except csv.Error as error:
        raise ProfilehouseError(f"{file}:{reader.line_num}: {error}. Save it as CSV.") from None


def as_id(cell: str) -> int:
    if match := _WHOLE_NUMBER.fullmatch(cell):
        return int(re.sub(r"\D", "", match[1]))
    raise ProfilehouseError(f'"{cell[:40]}" is no id. An id is a whole number.')
