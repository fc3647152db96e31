"""Periods of whole days, as users name them."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

_TYPED = re.compile(
    r"(\d{4})(?:[- ]?([Qq][1-4]|[Hh][12])|-(0?[1-9]|1[0-2])(?:-(0?[1-9]|[123]\d))?)?"
)
_MONTHS = {"Q": 3, "H": 6}


@dataclass(frozen=True)
class Span:
    """Both days are in it. An open end is `date.min` or `date.max`."""

    since: date
    until: date

    @property
    def months(self) -> int | None:
        """Its length, if it is whole months."""
        if self.since.day != 1 or self.until != _last_day(self.until.year, self.until.month):
            return None
        return _number(self.until) - _number(self.since) + 1

    @property
    def before(self) -> "Span | None":
        """The period of the same length that ends where this one starts."""
        if (self.until - self.since).days + 31 >= self.since.toordinal():
            return None
        until = self.since - timedelta(days=1)
        if self.months:
            year, month = divmod(_number(self.since) - self.months, 12)
            return Span(date(year, month + 1, 1), until)
        return Span(until - (self.until - self.since), until)

    def __str__(self) -> str:
        since, months = self.since, self.months
        if since == date.min:
            return f"up to {self.until}"
        if months and (since.month - 1) % months == 0:
            part = (since.month - 1) // months + 1
            names = {1: f"{since:%B} ", 3: f"Q{part} ", 6: f"H{part} ", 12: ""}
            if months in names:
                return f"{names[months]}{since.year}"
        if months:
            return f"{since:%B} {since.year} to {self.until:%B} {self.until.year}"
        return f"{since}" if since == self.until else f"{since} to {self.until}"


def span_of(text: str) -> Span:
    """A year, a half, a quarter, a month or a day."""
    if not (typed := _TYPED.fullmatch(text.strip())):
        raise ValueError(
            "Give a day, month, quarter, half or year: 2026-04-30, 2026-04, 2026-Q2, 2026-H1, 2026."
        )
    year, month, day = (int(number or 0) for number in typed.group(1, 3, 4))
    first, last = month or 1, month or 12
    if part := typed[2]:
        length = _MONTHS[part[0].upper()]
        first, last = length * (int(part[1]) - 1) + 1, length * int(part[1])
    until = date(year, last, day) if day else _last_day(year, last)
    return Span(date(year, first, day or 1), until)


def span_between(since: Span | None, until: Span | None) -> Span | None:
    """From the start of one to the end of the other. None if neither is given."""
    span = Span(since.since if since else date.min, until.until if until else date.max)
    if span.since > span.until:
        raise ValueError(f"The period from {span.since} to {span.until} is empty. Swap the two.")
    return span if since or until else None


def month_before(day: date) -> Span:
    until = day.replace(day=1) - timedelta(days=1)
    return Span(until.replace(day=1), until)


def _last_day(year: int, month: int) -> date:
    return date(year, month, monthrange(year, month)[1])


def _number(day: date) -> int:
    return 12 * day.year + day.month - 1
