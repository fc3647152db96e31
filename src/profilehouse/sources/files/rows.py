"""One row of a crawl: its text, and perhaps its address and date."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from profilehouse.schemas.columns import NO_VALUE
from profilehouse.sources.files.dates import read_date
from profilehouse.sources.files.pages import Member, page_of_bytes

# Most telling first: a bare `date` may be something other than the capture's.
_DATE_COLUMNS = (
    *("capturedat", "capturedate", "capturetime", "captured"),
    *("crawledat", "crawldate", "crawltime", "crawltimestamp", "datecrawled"),
    *("fetchedat", "fetchdate", "fetchtime", "scrapedat", "scrapedate", "retrievedat"),
    *("downloadedat", "downloaddate", "datedownload", "savedat", "warcdate"),
    *("date", "timestamp", "datetime", "time"),
)
_URL_COLUMNS = ("url", "uri", "pageurl", "sourceurl", "warctargeturi")
# Taken for an address, a placeholder would make one person of every row that has it.
_NO_URL = NO_VALUE | {"?", "#n/a", "unknown", "about:blank"}
_PUNCTUATION = re.compile(r"[\W_]+")
_COLUMNS_SHOWN = 8


class Columns(NamedTuple):
    """The columns that may hold each field, best first."""

    text: tuple[str, ...]
    url: tuple[str, ...]
    date: tuple[str, ...]


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...]) -> Columns:
    """Match names without regard to case, spaces or punctuation."""
    plain = {name: _PUNCTUATION.sub("", name).lower() for name in sorted(names, reverse=True)}

    def matching(wanted: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for each in wanted for name in plain if plain[name] == each)

    return Columns(matching(["text"]), matching(_URL_COLUMNS), matching(_DATE_COLUMNS))


def no_text_column(names: Iterable[str]) -> str:
    shown = ", ".join(ascii(name[:30]) for name in list(names)[:_COLUMNS_SHOWN]) or "none"
    return f"It has no `text` column (its columns: {shown}). Name the pages' column `text`."


def page_of_row(path: str, row: Mapping[str, object], note: str | None = None) -> Member:
    columns = find_columns(tuple(row))
    if not columns.text:
        return Member(path, None, no_text_column(row))
    page = _page_of_cell(path, _first_filled(row, columns.text))
    url, url_note = _read_url(_first_filled(row, columns.url))
    captured_at, date_note = read_date(_first_filled(row, columns.date))
    notes = " ".join(filter(None, (note, page.note, url_note, date_note)))
    return Member(path, page.text, page.problem, url, captured_at, _valid(notes) or None)


def _first_filled(row: Mapping[str, object], names: tuple[str, ...]) -> object:
    return next((row[name] for name in names if row[name] not in (None, "", b"")), None)


def _page_of_cell(path: str, cell: object) -> Member:
    if cell is None:
        return Member(path, None, "The row's `text` is empty. Fill it in, or remove the row.")
    if isinstance(cell, bytes):
        return page_of_bytes(path, cell)
    if not isinstance(cell, str):
        return Member(path, None, "The row's `text` is not a string. Store the page as one string.")
    try:
        return page_of_bytes(path, cell.encode())
    except UnicodeEncodeError:
        page = page_of_bytes(path, _valid(cell).encode())
        return page._replace(note="Half of a character in the text was replaced by \ufffd.")


def _read_url(cell: object) -> tuple[str | None, str | None]:
    if isinstance(cell, bytes):
        cell = cell.decode(errors="backslashreplace")
    address = str(cell).strip().rstrip("/")
    if cell is None or address.lower() in _NO_URL:
        return None, None
    if isinstance(cell, str):
        return _valid(address), None
    return None, "The row's `url` is not a string and was left empty."


def _valid(text: str) -> str:
    """JSON can spell half a surrogate pair, which no database accepts."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
