"""Connections in which a temporary table stands in for a table or view, under every other view."""

import json

from profilehouse.warehouse.connection import Connection, column_of, second_connection
from profilehouse.warehouse.format import read_settings

# Costly views that many pages' queries read. Each comes after those that it reads itself.
_STORED = (
    "repo_people",
    "area_people",
    "area_experts",
    "area_risk",
    "departure_impact",
    "declared_owners",
    "key_people",
    "repo_risk",
    "review_flow_by_group",
    "repo_contributions",
    "repo_health",
    "seen_spans",
    "affiliated_commits",
    "organization_people",
    "organization_repos",
    "quality_intervals",
)


def with_stored_views(warehouse: Connection) -> Connection:
    """Each costly view is worked out once."""
    connection = _with_temporary_views(warehouse)
    for view in _STORED:
        connection.execute(f"""
            create temp table stored_{view} as from {view};
            create or replace temp view {view} as from stored_{view}
        """)
    return connection


def seeing_only(warehouse: Connection, people: set[int]) -> Connection:
    """It has only these people, and the commits that are credited to them."""
    connection = _with_temporary_views(warehouse)
    connection.execute(
        "create temp table dim_contributor as "
        "from dim_contributor where contributor_id in (select unnest(?))",
        [sorted(people)],
    )
    connection.execute(
        "create temp table fact_commit as "
        "from fact_commit where credited_id in (select contributor_id from dim_contributor)"
    )
    return connection


def _with_temporary_views(warehouse: Connection) -> Connection:
    """Temporary names come first, but only a temporary view looks for them."""
    connection = second_connection(warehouse)
    connection.execute("set enable_progress_bar = false")
    query = """
        select sql from duckdb_views()
        where database_name = current_database() and schema_name = 'main'
            and view_name in (select unnest(?))
    """
    for view in column_of(connection, query, json.loads(read_settings(warehouse)["relations"])):
        connection.execute(view.replace("CREATE VIEW", "CREATE TEMP VIEW", 1))
    return connection
