"""Reads the members' dates. A crawl's other rows tell whether the day comes first."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from profilehouse.sources.files.dates import (
    DateError,
    is_day_first,
    needs_order,
    orders_shown,
    read_capture_time,
)
from profilehouse.sources.files.pages import Member

DATE_LEFT_EMPTY = "It was left empty."


def dated(members: Iterable[Member], read_all: Callable[[], Iterable[Member]]) -> Iterator[Member]:
    """Rows are streamed, and shared among workers, so a doubtful date costs a second reading."""
    orders = cache(lambda: _orders(read_all()))
    for member in members:
        if not (cell := member.written_date):
            yield member
            continue
        day_first = orders().get(_crawl_of(member)) if needs_order(cell) else None
        try:
            yield member._replace(captured_at=read_capture_time(cell, day_first), written_date=None)
        except DateError as error:
            note = " ".join(filter(None, (member.note, str(error), DATE_LEFT_EMPTY)))
            yield member._replace(note=note, written_date=None)


def _orders(members: Iterable[Member]) -> dict[str, bool | None]:
    telling: dict[str, dict[bool, str]] = {}  # For each crawl, one date in each order.
    for member in members:
        for order in orders_shown(cell := member.written_date or ""):
            telling.setdefault(_crawl_of(member), {})[order] = cell
    return {crawl: is_day_first(cells.values()) for crawl, cells in telling.items()}


def _crawl_of(member: Member) -> str:
    return member.path.rstrip("0123456789")
