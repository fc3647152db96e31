"""Ways of reading that several kinds of page share."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from profilehouse.warehouse.connection import Connection, records_of

Record = dict[str, Any]
Groups = defaultdict[Any, list[Record]]

# What has a page. Somebody who only directs an agent has no row in contributor_repos.
REPO_IDS = """
    select repo_id from contributor_repos
    union select repo_id from fact_commit
    where credited_id in (select contributor_id from dim_contributor)
"""
ORGANIZATION_IDS = """
    select organization, coalesce(organization_id, 0) as organization_id
    from (select organization from contributors union select organization from organization_people)
    left join dim_organization using (organization)
"""


def grouped(connection: Connection, query: str) -> Groups:
    """The rows by their first column. One query serves every page of a kind."""
    rows = records_of(connection, query)
    return by(next(iter(rows[0])) if rows else "", rows)


def by(column: str, rows: Iterable[Record]) -> Groups:
    groups: Groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups
