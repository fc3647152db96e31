"""A CSV file with a header, as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from profilehouse.errors import ProfilehouseError

_LINES_ABOVE_HEADER = 20

Row = tuple[int, list[str]]  # Its line in the file, and its cells.


class Table(NamedTuple):
    written_header: list[str]
    header: list[str]  # In snake_case.
    rows: list[Row]  # Each has at least a cell for every column.


def read_table(file: Path, text: str, is_header: Callable[[list[str]], bool], step: str) -> Table:
    """`step` says how to mend a wrong header."""
    widest: list[str] = []
    for delimiter in ",;\t|":
        rows = _rows(file, text, delimiter)
        for _, names in islice(rows, _LINES_ABOVE_HEADER):
            if is_header(header := list(map(_snake_case, names))):
                padding = [""] * len(header)
                below = [(line, cells + padding) for line, cells in rows if cells != names]
                return Table(names, header, below)
            widest = max(widest, names, key=len)
    found = f"Its columns are {', '.join(widest)[:200]}." if widest else "It is empty."
    raise ProfilehouseError(f"{file} lacks the expected columns. {found} {step}")


def _snake_case(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", name.lower().replace("#", " number ")))


def _rows(file: Path, text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not _is_remark(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise ProfilehouseError(f"{file}:{reader.line_num}: {error}. Save it as CSV.") from None


def _is_remark(cells: list[str]) -> bool:
    """A row can start with #1001 or #N/A."""
    return cells[0].startswith(("# ", "```")) or (cells[0].startswith("#") and not any(cells[1:]))
