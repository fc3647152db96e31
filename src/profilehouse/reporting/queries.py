"""Ways of reading that several kinds of page share."""

from collections import defaultdict
from itertools import dropwhile
from typing import Any

from profilehouse.warehouse.connection import Connection, records_of

Record = dict[str, Any]
Groups = defaultdict[Any, list[Record]]


def grouped(connection: Connection, query: str) -> Groups:
    """The rows by their first column. One query serves every page of a kind."""
    groups: Groups = defaultdict(list)
    for row in records_of(connection, query):
        groups[next(iter(row.values()))].append(row)
    return groups


def from_first_activity(months: list[Record]) -> list[Record]:
    """Others' long histories must not squeeze a group's chart into a corner."""
    return list(dropwhile(lambda month: not month["commits"], months))
