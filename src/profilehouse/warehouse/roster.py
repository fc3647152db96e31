"""Keeps a roster: the user's list of people, with their organizations and teams."""

from collections.abc import Collection, Sequence
from functools import cache

from profilehouse.schemas.roster import RosterRow
from profilehouse.transforms.people.hashes import address_key
from profilehouse.transforms.people.names import parse_name
from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.decisions import record_decision
from profilehouse.warehouse.scripts import script

_TYPES = {
    **dict.fromkeys(RosterRow._fields, "varchar"),
    **dict.fromkeys(("line", "entry"), "integer"),
    **dict.fromkeys(("addresses", "logins", "names"), "varchar[]"),
    "is_public": "boolean",
    "marked_names": "varchar[]",
}


def record_roster(draft: Connection, rows: Sequence[RosterRow]) -> int:
    """Records the rows as one decision, and gives its number."""
    number = record_decision(draft, "roster")
    key_of = cache(address_key)
    hashed = (
        (*row._replace(addresses=[*map(key_of, row.addresses)]), [*filter(_is_marked, row.names)])
        for row in rows
    )
    put_rows(draft, "new_roster", hashed, **_TYPES)
    draft.execute(f"set variable decision_id = {number}")
    draft.execute(script("load/roster"))
    return number


def _is_marked(name: str) -> bool:
    return bool(parse_name(name).marks)


def forget_roster_rows(draft: Connection, contributor_ids: Collection[int]) -> None:
    """Call it before the star is built again, while the rows still match these people.

    A row that could also mean a namesake goes too, since it would now be taken for theirs.
    """
    if value_of(draft, "select count(*) from _kept.roster"):  # Else the star may lack the bridge.
        query = """
            delete from _kept.roster using bridge_roster_row as matched
            where roster.decision_id = matched.decision_id and roster.file = matched.file
                and roster.line = matched.line
                and list_contains(?::bigint[], matched.contributor_id)
        """
        draft.execute(query, [list(contributor_ids)])
