"""A row of a roster, as it is read. The warehouse keeps who it is about only as hashes."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

STILL_THERE = date.max  # As `left_on`: the file has termination dates, and gives this person none.


class RosterRow(NamedTuple):
    file: str
    line: int
    addresses: Sequence[str] = ()
    logins: Sequence[str] = ()
    names: Sequence[str] = ()
    organization: str | None = None
    team: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    left_on: date | None = None
    entry: int | None = None  # Where the file tells people apart, the line of this one's first row.
    is_public: bool = (
        False  # It is from a public list, whose entries may hold strangers' addresses.
    )

    @property
    def who(self) -> str:
        return ", ".join(dict.fromkeys([*self.names[:1], *self.addresses, *self.logins]))
