"""`remove` in the warehouse: what there is of a repository, and its removal."""

from datetime import datetime
from typing import NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.times import now
from profilehouse.warehouse.bulk import put_ids, put_rows
from profilehouse.warehouse.connection import Connection, column_of, records_of, value_of
from profilehouse.warehouse.erasure import delete_erased_captures
from profilehouse.warehouse.scripts import script

_KEYED_TABLES = """
    select schema_name || '.' || table_name from duckdb_columns()
    where database_name = current_database() and schema_name in ('_kept', '_parsed')
        and column_name = 'repo_key' and table_name != 'removed_repos'
"""


class RepoFootprint(NamedTuple):
    repo: str
    repo_keys: list[str]
    commits: int
    people: int  # Those who are known from nowhere else.
    is_on_pages: bool


def repo_footprint(connection: Connection, repo_id: int) -> RepoFootprint:
    footprint = RepoFootprint(**records_of(connection, script("load/repo_footprint"), repo_id)[0])
    if not footprint.repo_keys:
        raise ProfilehouseError(
            f"{footprint.repo} was never read: only profile pages name it, and those are kept as "
            "they are. Nothing was removed."
        )
    return footprint


def was_removed(connection: Connection, repo_key: str, repo: str, read_at: datetime) -> bool:
    """Whether this reading is of a repository that has been removed since it was made."""
    query = """
        select count(*) > 0 from _kept.removed_repos
        where (repo_key = ? or name_hash = md5(lower(?))) and removed_at >= ?
    """
    return bool(value_of(connection, query, repo_key, repo, read_at))


def remove_repository(draft: Connection, repo: str, repo_keys: list[str]) -> None:
    """Deletes every source's rows of it, and the people who are known from nowhere else."""
    put_rows(draft, "removed_keys", zip(repo_keys), repo_key="varchar")
    query = "select max(read_at) from _parsed.repositories semi join removed_keys using (repo_key)"
    removed_at = max(now(), value_of(draft, query) or datetime.min)  # Another clock may be ahead.
    query = "insert into _kept.removed_repos select repo_key, md5(lower(?)), ? from removed_keys"
    draft.execute(query, [repo, removed_at])
    draft.execute(script("load/remove"))
    delete_erased_captures(draft)
    for table in column_of(draft, _KEYED_TABLES):
        draft.execute(f"delete from {table} where repo_key in (from removed_keys)")


def drop_profiles_of_removed(draft: Connection) -> None:
    """The version 1 profile files of a removed repository may come again."""
    query = """
        select capture_id from _parsed.profile_files
        inner join _kept.sightings using (capture_id)
        inner join _kept.removed_repos using (repo_key)
        group by capture_id having max(captured_at) <= max(removed_at)
    """
    if capture_ids := column_of(draft, query):
        put_ids(draft, "erased", capture_ids)
        delete_erased_captures(draft)
