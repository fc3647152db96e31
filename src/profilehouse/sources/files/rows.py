"""One row of a crawl, and the lines of a crawl that is saved as text."""

import io
from collections.abc import Iterator, Mapping
from typing import IO

from profilehouse.decoding import decode, decode_page, encoding_of
from profilehouse.sources.files.columns import find_columns, first_filled, no_text_column, valid
from profilehouse.sources.files.pages import (
    MEGABYTE,
    Member,
    foreign,
    other_format,
    page_of_bytes,
    with_origin,
)
from profilehouse.sources.files.streams import RefusalError, peek

# JSON may spend six characters on one, so this leaves room for any page within its own limit.
ROW_LIMIT = 32 * MEGABYTE
ROW_TOO_LARGE = f"is larger than the limit of {ROW_LIMIT // MEGABYTE} MB"


def page_of_row(path: str, row: Mapping[str, object]) -> Member:
    columns = find_columns(tuple(row))
    if not columns.text:
        return foreign(path, no_text_column(row))
    return with_origin(_page_of_cell(path, first_filled(row, columns.text)), row)


def _page_of_cell(path: str, cell: object) -> Member:
    if cell is None:
        return foreign(path, "The row's `text` is empty. Fill it in, or remove the row.")
    if isinstance(cell, bytes):
        return page_of_bytes(path, cell)
    if not isinstance(cell, str):
        return Member(path, None, "The row's `text` is not a string. Store the page as one string.")
    try:
        return page_of_bytes(path, cell.encode())
    except UnicodeEncodeError:
        page = page_of_bytes(path, valid(cell).encode())
        return page._replace(note="Half of a character in the text was replaced by \ufffd.")


class Lines(Iterator[str]):
    """A file's lines, to be `decoded` a row at a time. One over the limit comes in pieces."""

    def __init__(self, stream: IO[bytes]) -> None:
        start = peek(stream, 512)
        if not decode(start).lstrip().startswith('{"') and (problem := other_format(start)):
            raise RefusalError(problem)
        # Latin-1 keeps each byte as it is, so that a damaged row cannot spoil the others.
        self._is_wide = b"\0" in start[:8]
        encoding = encoding_of(start) if self._is_wide else "latin-1"
        self._file = io.TextIOWrapper(stream, encoding, errors="replace")

    def __next__(self) -> str:
        if not (line := self._file.readline(ROW_LIMIT)):
            raise StopIteration
        return line

    def decoded(self, text: str) -> str:
        return text if self._is_wide or text.isascii() else decode_page(text.encode("latin-1"))
