"""Asks a forge for what has changed in one repository, and keeps what it got if it is cut short.

Lists give only each item's number and time of update, which costs little. An item is read in
full only if that time differs from the one that is kept.
"""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from profilehouse.schemas.forge.facts import ISSUE, PULL
from profilehouse.sources.forge.client import ForgeError
from profilehouse.sources.forge.kinds import understood
from profilehouse.sources.forge.records import Forge, Item, Stamp

Key = tuple[str, int]  # An item's kind and number.


@dataclass
class Cursor:
    """Where the next reading starts. schemas/forge/facts.py says what the fields mean."""

    since: datetime | None = None
    resume: str | None = None
    unlisted: int = 0
    is_complete: bool = False
    default_branch: str | None = None


@dataclass
class News:
    cursor: Cursor
    items: dict[Key, tuple[datetime, Item]] = field(default_factory=dict)  # With its stamp's time.
    gone: set[Key] = field(default_factory=set)
    error: ForgeError | None = None


def read_news(
    forge: Forge,
    path: str,
    cursor: Cursor,
    kept: Mapping[Key, datetime],
    open_pulls: Collection[int] = (),
    on_progress: Callable[[int, int], None] = lambda *_: None,
) -> News:
    """`on_progress` hears how many items are known, and how many there are."""
    reader = _Reader(forge, path, replace(cursor), kept, on_progress)
    try:
        with understood(forge):
            reader.read(open_pulls)
    except ForgeError as error:
        reader.news.error = error
    return reader.news


class _Reader:
    def __init__(
        self,
        forge: Forge,
        path: str,
        cursor: Cursor,
        kept: Mapping[Key, datetime],
        on_progress: Callable[[int, int], None],
    ) -> None:
        self.news = News(cursor)
        self._forge, self._path, self._on_progress = forge, path, on_progress
        self._cursor, self._known = cursor, dict(kept)
        self._total = 0
        self._missed: set[Stamp] = set()  # Listed, but not given.

    def read(self, open_pulls: Collection[int]) -> None:
        cursor = self._cursor
        is_first = cursor.since is None
        if is_first or cursor.resume:
            self._read_all()
        if not is_first:
            self._read_updated()
            if self._total != len(self._known) + cursor.unlisted:  # Some were deleted or moved.
                self._read_all()
        if self.news.items and self._forge.hides_changes:
            unread = {(PULL, number) for number in open_pulls} - {*self.news.items, *self.news.gone}
            self._read_items([Stamp(*key, self._known[key]) for key in sorted(unread)])
        if self._missed:
            numbers = ", ".join(f"#{stamp.number}" for stamp in sorted(self._missed)[:5])
            raise ForgeError(f"the forge lists {numbers} but does not give it. Run again later.")
        cursor.is_complete = True

    def _read_all(self) -> None:
        cursor, listed = self._cursor, list[Stamp]()
        is_first, is_from_start, started_at = not cursor.since, not cursor.resume, None
        while True:
            page = self._forge.listing(self._path, None, cursor.resume)
            started_at, self._total = started_at or self._forge.client.clock, page.total
            self._read_changed(page.stamps)
            listed += page.stamps
            cursor.resume = page.rest
            self._move_cursor(page.stamps if is_first else [], started_at)
            if not page.rest:
                break
        if is_from_start:
            keys = {(stamp.kind, stamp.number) for stamp in listed}
            self.news.gone |= self._known.keys() - keys
            self._known = {key: at for key, at in self._known.items() if key in keys}
            cursor.unlisted = self._total - len(self._known)

    def _read_updated(self) -> None:
        listed, rest, started_at = list[Stamp](), None, None
        while True:
            page = self._forge.listing(self._path, self._cursor.since, rest)
            started_at, self._total = started_at or self._forge.client.clock, page.total
            self._read_changed(page.stamps)
            listed += page.stamps
            if not (rest := page.rest):
                break
        self._move_cursor(listed, started_at)

    def _move_cursor(self, listed: list[Stamp], started_at: datetime) -> None:
        """Never past what changed while the list was being read, nor past what was missed."""
        reached = [min(stamp.updated_at, started_at - self._forge.lag) for stamp in listed]
        if newest := max(filter(None, [*reached, self._cursor.since]), default=None):
            self._cursor.since = min([newest, *(stamp.updated_at for stamp in self._missed)])

    def _read_changed(self, stamps: list[Stamp]) -> None:
        changed = [one for one in stamps if self._known.get(one[:2]) != one.updated_at]
        if not changed:
            return
        self._cursor.is_complete = False
        if max(stamp.updated_at for stamp in changed) >= self._forge.client.clock:
            time.sleep(1)  # Times are whole seconds, so a change later in this one would not show.
        if not self.news.items:
            self._cursor.default_branch = self._forge.default_branch(self._path)
        self._read_items(changed)
        self._missed |= {one for one in changed if self._known.get(one[:2]) != one.updated_at}

    def _read_items(self, stamps: list[Stamp]) -> None:
        for kind in (PULL, ISSUE):
            times = {stamp.number: stamp.updated_at for stamp in stamps if stamp.kind == kind}
            for item in self._forge.items(self._path, kind, list(times)):
                self._known[kind, item.number] = times[item.number]
                self.news.items[kind, item.number] = (times[item.number], item)
                self._on_progress(len(self._known), self._total)
