"""Reads decisions from a CSV file, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files.members import read_members

_WHOLE_NUMBER = re.compile(r"'?(\d{1,18}|\d{1,3}(?:[,\s]\d{3}){1,5})(?:[.,]00?)?")
_LINES_ABOVE_HEADER = 20


def read_decisions(file: Path, columns: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each row's place in the file, and its cells in the order of `columns`."""
    member = next(read_members(str(file.resolve())))
    if member.text is None:
        raise ProfilehouseError(f"{file}: {member.problem}")
    for delimiter in ",;\t|":
        rows = list(_rows(file, member.text, delimiter))
        for start, (_, cells) in enumerate(rows[:_LINES_ABOVE_HEADER]):
            header = [re.sub(r"[\s_-]+", "_", cell.lower()) for cell in cells]
            if set(columns) <= set(header):
                places = [header.index(column) for column in columns]
                return [
                    (f"{file}:{line}", [(cells + [""] * len(header))[place] for place in places])
                    for line, cells in rows[start + 1 :]
                    if cells != rows[start][1]
                ]
    raise ProfilehouseError(f"{file} has no header row. Give it the columns {','.join(columns)}.")


def _rows(file: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0].startswith(("#", "```")):
                yield reader.line_num, cells
    except csv.Error as error:
        raise ProfilehouseError(f"{file}:{reader.line_num}: {error}. Save it as CSV.") from None


def as_id(cell: str) -> int:
    if match := _WHOLE_NUMBER.fullmatch(cell):
        return int(re.sub(r"\D", "", match[1]))
    raise ProfilehouseError(f'"{cell[:40]}" is no id. An id is a whole number.')
