"""A column of dates, in the forms that people, crawlers and spreadsheets write."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil.parser import parse

from profilehouse.times import in_utc, now

_UNIX_TIME = re.compile(r"\d{10}(\d{3}){0,3}(\.\d+)?")
_SERIAL = re.compile(r"[2-6]\d{4}([.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_YEAR_LAST = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)\b")
_ZONE_BEFORE_OFFSET = re.compile(r"(GMT|UTC)(?=[+-])| \(.*\)$")  # dateutil would turn the sign.
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년.] ?(\d\d?) ?[月월.] ?(\d\d?) ?[日일.]?")
_FIRST_YEAR = 1900
# The year 1 stays where a cell gives none, as in "Mar-24".
_EARLIEST, _LATEST = datetime(1, 1, 1), datetime(1, 12, 31)


class DateError(Exception):
    def __init__(self, cell: str, cause: str) -> None:
        super().__init__(f'The date "{cell[:80]}" {cause}. Write it as YYYY-MM-DD.')


def orders_shown(cell: str) -> set[bool]:
    """Whether the day comes first, if this cell shows it, as 31/01/2024 and 01.02.2024 do."""
    if not (parts := _YEAR_LAST.match(_tidied(cell))):
        return set()
    if int(parts[3]) > 12:
        return {False}
    return {True} if int(parts[1]) > 12 or parts[2] == "." else set()


def is_day_first(column: Iterable[str]) -> bool | None:
    """None if the column's dates do not show it, or do not agree."""
    orders = {order for cell in column for order in orders_shown(cell)}
    return orders.pop() if len(orders) == 1 else None


def needs_order(cell: str) -> bool:
    """Whether either the day or the month may come first."""
    parts = _YEAR_LAST.match(_tidied(cell))
    return bool(parts and 12 >= int(parts[1]) != int(parts[3]) <= 12)


def read_span(cell: str, day_first: bool | None) -> tuple[datetime, datetime]:
    """The first and the last day that the cell means. They differ for a month or a year."""
    if day_first is None and needs_order(cell):
        raise DateError(cell, "is ambiguous, as either the day or the month may come first")
    with suppress(ValueError, ArithmeticError):
        first, last = _span(_tidied(cell), day_first)
        if first.year >= _FIRST_YEAR:
            return first, last
    raise DateError(cell, "cannot be read")


def read_capture_time(cell: str, day_first: bool | None) -> datetime:
    """As naive UTC. No zone means UTC."""
    first, last = read_span(cell, day_first)
    if first != last:
        raise DateError(cell, "is ambiguous, as it has no day")
    with suppress(OverflowError):
        if is_plausible(moment := in_utc(first)):
            return moment
    raise DateError(cell, "is not a plausible date of capture")


def is_plausible(moment: datetime) -> bool:
    """A capture dated in the future would make its person look quiet until then."""
    return moment.year >= 1990 and moment <= now() + timedelta(days=2)


def _tidied(cell: str) -> str:
    return " ".join(cell[:200].split()).removeprefix("'")


def _span(text: str, day_first: bool | None) -> tuple[datetime, datetime]:
    if moment := _exact_moment(text):
        return moment, moment
    text = _EAST_ASIAN.sub(r"\1-\2-\3", _ZONE_BEFORE_OFFSET.sub("", text))
    day_first = bool(day_first and _YEAR_LAST.match(text))
    return (
        parse(text, default=_EARLIEST, dayfirst=day_first, tzinfos=_offset),
        parse(text, default=_LATEST, dayfirst=day_first, tzinfos=_offset),
    )


def _exact_moment(text: str) -> datetime | None:
    if _UNIX_TIME.fullmatch(text):
        microseconds = int(text.replace(".", "").ljust(16, "0")[:16])
        return datetime(1970, 1, 1) + timedelta(microseconds=microseconds)
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
    with suppress(ValueError):
        return datetime.fromisoformat(text) if "-" in text else None
    return None


def _offset(zone: str | None, seconds: int | None) -> int:
    if zone and seconds is None:
        raise ValueError(f"{zone} is the name of several zones")
    return seconds or 0
