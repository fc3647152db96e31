"""The rows of a CSV or TSV file, numbered from 1 below its header."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from typing import IO

from profilehouse.sources.files.columns import find_columns, no_text_column
from profilehouse.sources.files.pages import Member, Pending, rejection
from profilehouse.sources.files.rows import ROW_LIMIT, ROW_TOO_LARGE, Lines, page_of_row
from profilehouse.sources.files.streams import RefusalError

_LINES_ABOVE_HEADER = 20
_LONGEST_HEADER = 2**16
_QUOTE = 'Put each page in double quotes, and write a quote inside it as "".'
# Databases write TSV with no quotes, and spell line breaks with a backslash.
_ESCAPE = re.compile(r"\\([nrt\\])")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}


def csv_rows(path: str, stream: IO[bytes]) -> Iterator[Pending]:
    lines = Lines(stream)
    header, delimiter = _find_header(lines)
    csv.field_size_limit(max(csv.field_size_limit(), ROW_LIMIT))
    for number in count(1):
        rows = csv.reader(
            _one_row(lines, number), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            cells = next(rows, None)
        except csv.Error as error:
            yield rejection(f"{path}#{number}", f"The row is not valid CSV ({error}). {_QUOTE}")
            continue
        if cells is None:
            return
        cells = list(map(lines.decoded, cells))
        if any(map(str.strip, cells)) and cells != header and not _is_remark(cells):
            yield partial(_page, f"{path}#{number}", header, cells)


def _find_header(lines: Lines) -> tuple[list[str], str]:
    """Spreadsheets put a title above it, and choose the delimiter by the user's country."""
    first: list[str] = []
    for line in islice(lines, _LINES_ABOVE_HEADER):
        text = lines.decoded(line[:_LONGEST_HEADER])
        headers = {
            delimiter: next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            for delimiter in ",;\t|"
        }
        for delimiter in sorted(headers, key=lambda each: -len(headers[each])):
            if find_columns(tuple(headers[delimiter])).text:
                return headers[delimiter], delimiter
            first = first or headers[delimiter]
    raise RefusalError(no_text_column(first))


def _one_row(lines: Lines, number: int) -> Iterator[str]:
    length = 0
    for line in lines:
        if (length := length + len(line)) >= ROW_LIMIT:
            raise RefusalError(f"Row {number} {ROW_TOO_LARGE}, so the rest was not read. {_QUOTE}")
        yield line


def _is_remark(cells: list[str]) -> bool:
    return len(cells) == 1 and "\n" not in cells[0] and cells[0].startswith(("#", "```", "\x1a"))


def _page(path: str, header: list[str], cells: list[str]) -> Member:
    if any(map(str.strip, cells[len(header) :])):
        return Member(path, None, f"The row has more cells than the header. {_QUOTE}")
    row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    for name in find_columns(tuple(header)).text:
        if "\n" not in row[name]:
            row[name] = _ESCAPE.sub(lambda escape: _ESCAPED[escape[1]], row[name])
    return page_of_row(path, row)
