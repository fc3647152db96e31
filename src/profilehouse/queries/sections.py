"""Runs a set of queries whose rows each belong to one person or one repository."""

from collections.abc import Collection, Mapping
from typing import Any

from profilehouse.warehouse.connection import Connection, records_of

Record = dict[str, Any]
Sections = dict[str, list[Record]]


def chosen_ids(key: str, ids: Collection[int]) -> str:
    """A condition in SQL. As a literal range, it reaches the scans under each view."""
    listed = ",".join(f"{number:d}" for number in ids)
    return (
        f"{key} between {min(ids):d} and {max(ids):d} "
        f"and {key} in (select unnest(string_split('{listed}', ','))::bigint)"
    )


def sections_by(
    connection: Connection, key: str, ids: Collection[int], queries: Mapping[str, str]
) -> dict[int, Sections]:
    """Each id's rows of each query, in which {chosen} stands for the condition on the ids."""
    found: dict[int, Sections] = {number: {name: [] for name in queries} for number in ids}
    for name, query in queries.items() if ids else ():
        for row in records_of(connection, query.replace("{chosen}", chosen_ids(key, ids))):
            found[row[key]][name].append(row)
    return found
