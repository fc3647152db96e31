"""Keeps a roster: the user's list of people, with their organizations and teams."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from profilehouse.times import now
from profilehouse.transforms.people.hashes import address_key
from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.scripts import script


class RosterRow(NamedTuple):
    line: int
    addresses: list[str]
    logins: list[str]
    name: str | None
    organization: str | None
    team: str | None
    first_day: date | None
    last_day: date | None

    @property
    def who(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, [self.name, *self.addresses, *self.logins])))


def record_roster(draft: Connection, rows: Sequence[RosterRow]) -> int:
    """Records the rows as one decision, and gives its number."""
    number: int = value_of(draft, "select coalesce(max(decision_id), 0) + 1 from _kept.decisions")
    draft.execute(
        "insert into _kept.decisions (decision_id, kind, decided_at) values (?, 'roster', ?)",
        [number, now()],
    )
    hashed = (
        row._replace(addresses=[*map(address_key, row.addresses)])._asdict()
        | {"first_day": _iso(row.first_day), "last_day": _iso(row.last_day)}
        for row in rows
    )
    types = dict.fromkeys(RosterRow._fields, "varchar")
    types |= {"line": "integer", "addresses": "varchar[]", "logins": "varchar[]"}
    put_rows(draft, "new_roster", (list(row.values()) for row in hashed), **types)
    draft.execute(f"set variable decision_id = {number}")
    draft.execute(script("load/roster"))
    return number


def forget_roster_rows(draft: Connection, contributor_ids: Collection[int]) -> None:
    """Call it before the star is built again, while the rows still match these people.

    A row that could also mean a namesake goes too, since it would now be taken for theirs.
    """
    if value_of(draft, "select count(*) from _kept.roster"):  # Else the star may lack the bridge.
        query = """
            delete from _kept.roster using bridge_roster_row as matched
            where roster.decision_id = matched.decision_id and roster.line = matched.line
                and list_contains(?::bigint[], matched.contributor_id)
        """
        draft.execute(query, [list(contributor_ids)])


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
