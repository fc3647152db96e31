"""What every kind of forge gives, and what it must be able to answer."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol

from profilehouse.sources.forge.client import Client
from profilehouse.times import in_utc


class Account(NamedTuple):
    number: int | str
    login: str
    name: str | None
    addresses: Sequence[str]  # A no-reply one first.


class Event(NamedTuple):
    event: str
    account: Account | None
    happened_at: datetime | None
    verdict: str | None = None
    is_dismissed: bool = False


class Commit(NamedTuple):
    sha: str
    name: str | None
    address: str | None
    account: Account | None
    authored_at: datetime | None
    committer_name: str | None
    message: str  # Its start is enough.


class Item(NamedTuple):
    """A pull request or an issue. schemas/forge/facts.py says what the fields mean."""

    number: int
    account: Account | None
    title: str
    labels: Sequence[str]
    state: str
    opened_at: datetime | None
    closed_at: datetime | None
    events: Sequence[Event]
    is_draft: bool = False
    merged_at: datetime | None = None
    merger: Account | None = None
    merge_sha: str | None = None
    base_branch: str | None = None
    lines_added: int | None = None
    lines_deleted: int | None = None
    commits: Sequence[Commit] = ()


class Stamp(NamedTuple):
    kind: str
    number: int
    updated_at: datetime


class Listing(NamedTuple):
    """One page of a list of items."""

    stamps: list[Stamp]
    total: int  # Of all the repository's items, however few are listed.
    rest: str | None  # Where the list goes on, if it does.


class Repo(NamedTuple):
    path: str
    is_fork: bool
    is_archived: bool


class Forge(Protocol):
    """Each `path` is a repository's, as owner/name."""

    client: Client
    lag: timedelta  # A change can take this long to show in a list.
    hides_changes: bool  # An open request can change and keep its time of update.

    def repos(self, owner: str) -> Iterator[Repo]:
        """Those of an organization or a user."""

    def default_branch(self, path: str) -> str | None: ...

    def listing(self, path: str, since: datetime | None, start: str | None) -> Listing:
        """Of all items, the newest first, or of those that were updated from `since` on."""

    def items(self, path: str, kind: str, numbers: Sequence[int]) -> Iterator[Item]:
        """Leaves out those that are gone, or that the forge cannot give."""


def moment(text: str | None) -> datetime | None:
    """None also for a date that only git can hold, such as one after the year 9999."""
    try:
        return in_utc(text) if text else None
    except (ValueError, OverflowError):
        return None
