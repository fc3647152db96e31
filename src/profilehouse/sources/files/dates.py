"""A crawl's capture dates, in the forms that crawlers and spreadsheets write."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil.parser import parse

from profilehouse.schemas.columns import NO_VALUE
from profilehouse.times import in_utc, now

_UNIX_TIME = re.compile(r"\d{10}(\d{3}){0,3}(\.\d+)?")
_ZONE_BEFORE_OFFSET = re.compile(r"(GMT|UTC)(?=[+-])| \(.*\)$")  # dateutil would turn the sign.


def read_date(value: object) -> tuple[datetime | None, str | None]:
    """The moment as naive UTC, or a note on why it was left empty. No zone means UTC."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = " ".join(str(value).split())[:80]
    if text.lower() in NO_VALUE | {"nat"}:
        return None, None
    try:
        moment, *others = map(in_utc, _readings(text))
        if not others and is_plausible(moment):
            return moment, None
        cause = "is ambiguous" if others else "is not a plausible date of capture"
    except (ValueError, ArithmeticError):
        cause = "cannot be read"
    return None, f'The date "{text}" {cause} and was left empty. Write it as YYYY-MM-DD.'


def is_plausible(moment: datetime) -> bool:
    """A capture dated in the future would make its person look quiet until then."""
    return moment.year >= 1990 and moment <= now() + timedelta(days=2)


def _readings(text: str) -> set[datetime]:
    """More than one if a part is missing, or if either the day or the month may come first."""
    if _UNIX_TIME.fullmatch(text):
        microseconds = int(text.replace(".", "").ljust(16, "0")[:16])
        return {datetime(1970, 1, 1) + timedelta(microseconds=microseconds)}
    if "-" in text:
        with suppress(ValueError):
            return {datetime.fromisoformat(text)}
    if not re.search(r"(?<!\d)(\d{4}|\d{8}|\d{14})(?!\d)", text):
        raise ValueError("no year")
    text = _ZONE_BEFORE_OFFSET.sub("", text)
    return {
        parse(text, default=datetime(2000, 1, 1), tzinfos=_offset),
        parse(text, default=datetime(2004, 3, 3), tzinfos=_offset, dayfirst=not text[:4].isdigit()),
    }


def _offset(zone: str | None, seconds: int | None) -> int:
    if zone and seconds is None:
        raise ValueError(f"{zone} is the name of several zones")
    return seconds or 0
