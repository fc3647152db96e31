"""Which of a crawl's columns hold the page, its address and its date."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from profilehouse.schemas.columns import NO_VALUE
from profilehouse.secrets import public_url

_TEXT_COLUMNS = ("text", "markdown", "html", "rawcontent", "content")
_URL_COLUMNS = ("url", "uri", "pageurl", "sourceurl", "urlsource", "warctargeturi")
# Most telling first: a bare `date` may be something other than the capture's.
_DATE_COLUMNS = (
    *("capturedat", "capturedate", "capturetime", "captured"),
    *("crawledat", "crawldate", "crawltime", "crawltimestamp", "datecrawled"),
    *("fetchedat", "fetchdate", "fetchtime", "scrapedat", "scrapedate", "retrievedat"),
    *("downloadedat", "downloaddate", "datedownload", "savedat", "warcdate"),
    *("date", "timestamp", "datetime", "time"),
)
_NESTING_COLUMNS = ("metadata", "meta", "warcheaders")
# Taken for an address, a placeholder would make one person of every row that has it.
_NO_URL = NO_VALUE | {"?", "#n/a", "unknown", "about:blank"}
_NO_DATE = NO_VALUE | {"nat", "#n/a"}
_PUNCTUATION = re.compile(r"[\W_]+")
_FLATTENED = re.compile(r"^meta(data)?[._/]", re.IGNORECASE)
_COLUMNS_SHOWN = 8


class Columns(NamedTuple):
    """The columns that may hold each field, best first."""

    text: tuple[str, ...]
    url: tuple[str, ...]
    date: tuple[str, ...]
    nested: tuple[str, ...]


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...]) -> Columns:
    """Match names without regard to case, spaces or punctuation."""
    plain = {
        name: _PUNCTUATION.sub("", _FLATTENED.sub("", name)).lower()
        for name in sorted(names, reverse=True)
    }

    def matching(wanted: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for each in wanted for name in plain if plain[name] == each)

    return Columns(*map(matching, (_TEXT_COLUMNS, _URL_COLUMNS, _DATE_COLUMNS, _NESTING_COLUMNS)))


def no_text_column(names: Iterable[str]) -> str:
    shown = ", ".join(ascii(name[:30]) for name in list(names)[:_COLUMNS_SHOWN]) or "none"
    return f"It has no `text` column (its columns: {shown}). Name the pages' column `text`."


def first_filled(row: Mapping[str, object], names: tuple[str, ...]) -> object:
    return next((row[name] for name in names if row[name] not in (None, "", b"")), None)


def read_origin(row: Mapping[str, object]) -> tuple[str | None, str | None, str | None]:
    """A row's address, its date as written, and a note if the address could not be used."""
    for name in find_columns(tuple(row)).nested:
        row = _fields_of(row.get(name)) | {
            key: row[key] for key in row if row[key] not in (None, "")
        }
    columns = find_columns(tuple(row))
    url, note = _read_url(first_filled(row, columns.url))
    cell = first_filled(row, columns.date)
    written = valid(cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)).strip()
    return url, None if written.lower() in _NO_DATE else written, note


def valid(text: str) -> str:
    """JSON can spell half a surrogate pair, which no database accepts."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _fields_of(cell: object) -> dict[str, object]:
    """A nested record, which Parquet may hold as pairs and a table as JSON text."""
    try:
        fields = dict(json.loads(cell) if isinstance(cell, str | bytes) else cell)  # type: ignore[arg-type]
    except (ValueError, TypeError, RecursionError):
        return {}
    return {str(name): value for name, value in fields.items()}


def _read_url(cell: object) -> tuple[str | None, str | None]:
    if isinstance(cell, bytes):
        cell = cell.decode(errors="backslashreplace")
    address = str(cell).strip()
    if cell is None or address.rstrip("/").lower() in _NO_URL:
        return None, None
    if isinstance(cell, str):
        return public_url(valid(address)).rstrip("/"), None
    return None, "The row's `url` is not a string and was left empty."
