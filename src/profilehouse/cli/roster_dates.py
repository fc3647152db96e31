"""The dates of a roster, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dateutil.parser import parse

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.columns import LAST_YEAR

_OPEN = frozenset({"present", "current", "now", "today", "ongoing", "active"})
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
_SERIAL = re.compile(r"[2-6]\d{4}([.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_FIRST_YEAR = 1900


def is_day_first(cells: Iterable[str]) -> bool | None:
    """What the file's own dates show, such as 31/01/2024. None if they do not agree on it."""
    orders = set()
    for parts in filter(None, map(_YEAR_LAST.match, cells)):
        if int(parts[3]) > 12:
            orders.add(False)
        elif int(parts[1]) > 12 or parts[2] == ".":
            orders.add(True)
    return orders.pop() if len(orders) == 1 else None


def read_day(cell: str, *, is_end: bool, day_first: bool | None) -> date | None:
    """A month or a year starts a period on its first day, and ends one on its last."""
    if not cell or (is_end and cell.lower() in _OPEN):
        return None
    if _SERIAL.fullmatch(cell):
        return _SPREADSHEET_EPOCH + timedelta(int(cell[:5]))
    parts = _YEAR_LAST.match(cell)
    if parts and day_first is None and _is_ambiguous(int(parts[1]), int(parts[3])):
        raise ProfilehouseError(
            f'In "{cell}" either the day or the month may come first. Write it as YYYY-MM-DD.'
        )
    # The year 1 stays where the cell gives none, as in "Mar-24", and is then refused.
    default = datetime(1, 12, 31) if is_end else datetime(1, 1, 1)
    try:
        day = parse(cell, default=default, ignoretz=True, dayfirst=bool(parts and day_first)).date()
    except (ValueError, OverflowError):
        day = default.date()
    if day.year < _FIRST_YEAR:
        raise ProfilehouseError(f'"{cell[:40]}" is no date. Write it as YYYY-MM-DD or YYYY-MM.')
    # Personnel systems write "no end" as 9999-12-31.
    return None if is_end and day.year > LAST_YEAR else day


def _is_ambiguous(first: int, second: int) -> bool:
    return first != second and max(first, second) <= 12
