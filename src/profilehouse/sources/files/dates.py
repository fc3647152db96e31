"""A crawl's capture dates, in the forms that crawlers and spreadsheets write."""

import re
from datetime import datetime, timedelta

from profilehouse.schemas.columns import NO_VALUE
from profilehouse.times import in_utc, now

_FIRST_YEAR = 1990
_CLOCK_SLACK = timedelta(days=2)
_LONGEST_DATE = 64
_NO_DATE = NO_VALUE | {"nat"}
_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTHS = {
    name[:length]: number for number, name in enumerate(_MONTH_NAMES, 1) for length in (3, 4, 9)
}
_NUMBER = re.compile(r"\d+(\.\d+)?")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_DAY_AND_TIME = re.compile(
    r"(?P<first>\d+|[a-z]+)(?:st|nd|rd|th)?[-/., ]+(?P<second>\d+|[a-z]+)(?:st|nd|rd|th)?[-/., ]+"
    r"(?P<third>\d+)"
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)? ?(?P<offset>[+-]\d\d(?::?\d\d)?)?)?"
)


class _AmbiguousDateError(ValueError):
    pass


def read_date(value: object) -> tuple[datetime | None, str | None]:
    """The moment as naive UTC, or a note on why it was left empty. No zone means UTC."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = " ".join(str(value).split())[: _LONGEST_DATE + 1]
    if text.lower() in _NO_DATE:
        return None, None
    try:
        moment = in_utc(_parse(text))
        if is_plausible(moment):
            return moment, None
        cause = "is not a plausible date of capture"
    except _AmbiguousDateError:
        cause = "is ambiguous, as either the day or the month may come first,"
    except (ValueError, OverflowError):
        cause = "cannot be read"
    return None, f'The date "{text}" {cause} and was left empty. Write it as YYYY-MM-DD.'


def is_plausible(moment: datetime) -> bool:
    """A capture dated in the future would make its person look quiet until then."""
    return moment.year >= _FIRST_YEAR and moment <= now() + _CLOCK_SLACK


def _parse(text: str) -> datetime:
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _from_words(_WEEKDAY.sub("", text.lower()))


def _from_number(text: str) -> datetime:
    """Digits are a compact date, or Unix time in a unit that their count gives away."""
    digits = text.partition(".")[0]
    if len(digits) in (8, 14):
        return datetime.fromisoformat(f"{digits[:8]}T{digits[8:] or '00'}")
    if len(digits) not in (10, 13, 16, 19):
        raise ValueError(text)
    microseconds = int(text.replace(".", "").ljust(16, "0")[:16])
    return datetime(1970, 1, 1) + timedelta(microseconds=microseconds)


def _from_words(text: str) -> datetime:
    parts = _DAY_AND_TIME.fullmatch(text)
    if not parts:
        raise ValueError(text)
    year, month, day = _year_month_day(parts["first"], parts["second"], parts["third"])
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
    time = f"{hour:02}{parts['rest'] or ''}{parts['offset'] or ''}"
    return datetime.fromisoformat(f"{year}-{month:02}-{day:02}T{time}")


def _year_month_day(first: str, second: str, third: str) -> tuple[str, int, int]:
    if first.isdigit() and len(first) == 4:
        return first, _MONTHS.get(second) or int(second), int(third)
    if len(third) != 4:
        raise ValueError(third)
    if first in _MONTHS:
        return third, _MONTHS[first], int(second)
    if second in _MONTHS:
        return third, _MONTHS[second], int(first)
    month, day = sorted((int(first), int(second)))
    if month != day and day <= 12:
        raise _AmbiguousDateError
    return third, month, day
