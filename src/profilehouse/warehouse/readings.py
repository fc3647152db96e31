"""Keeps each repository's newest reading, and stores what its task has derived from it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from profilehouse.schemas.columns import DerivedTable, Table
from profilehouse.schemas.discovery import derived_tables
from profilehouse.schemas.git.differences import (
    GONE,
    ROW_HASH,
    grows_with_history,
    row_identity,
)
from profilehouse.schemas.git.reading import READING_TABLES, REPOSITORY
from profilehouse.schemas.spellings import SPELLINGS
from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, column_of, value_of
from profilehouse.warehouse.identities import put_identities, put_repositories
from profilehouse.warehouse.lanes import SHARED, Lanes
from profilehouse.warehouse.quoting import identifier, parquet_files
from profilehouse.warehouse.scripts import script
from profilehouse.warehouse.tables import by_repository

if TYPE_CHECKING:
    import polars as pl

    from profilehouse.transforms.people.erasure import Erasures

_SOURCE = "git"
_LOADED = f"{SHARED}.loaded_repos"


class KeptReading(NamedTuple):
    repo: str
    read_at: datetime
    digest: str
    commits: int
    has_details: bool  # False if it was made from version 1 profile files.
    is_shallow: bool


def as_stored(table: Table) -> Table:
    """A derived table as the warehouse holds it."""
    hashed = Table(table.name, (*table.columns, ROW_HASH))
    return by_repository(hashed if grows_with_history(table) else table)


def kept_readings(connection: Connection) -> dict[str, KeptReading]:
    rows = connection.execute("""
        select repo_key, repo, read_at, digest, coalesce(commits, 0), head is not null, is_shallow
        from _kept.reading_repository
        left join (
            select repo_key, count(*) as commits from _kept.reading_commits group by repo_key
        ) using (repo_key)
        order by read_at
    """)
    return {repo_key: KeptReading(*facts) for repo_key, *facts in rows.fetchall()}


def has_commit(connection: Connection, repo_key: str, sha: str) -> bool:
    query = "select count(*) from _kept.reading_commits where repo_key = ? and sha = ?"
    return bool(value_of(connection, query, repo_key, sha))


def load_readings(draft: Connection, folders: Sequence[Path]) -> None:
    """Each folder has what is new in one repository's derived tables, and in its reading."""
    if not folders:
        return
    keys = _staged(folders, "repo_key")
    headings = _staged(folders, REPOSITORY.name)
    has_reading = f"repo_key in (select repo_key from {headings})" if headings else "false"
    draft.execute(f"""
        create or replace table {_LOADED} as select *, {has_reading} as has_reading from {keys};
        create or replace temp table derived_repos as select repo_key from {_LOADED};
        create or replace temp table new_readings as from {_LOADED} where has_reading
    """)
    with Lanes(draft) as lanes:
        tables = (*(READING_TABLES if headings else ()), *derived_tables().values())
        lanes.map(partial(_update, folders), tables)
    draft.execute(f"drop table {_LOADED}")
    draft.execute(script("load/reading"))
    if spellings := _staged(folders, SPELLINGS.name):
        draft.execute(f"""
            insert into _parsed.spellings by name
            select distinct * exclude (repo_key) from {spellings}
            anti join _parsed.spellings using (skill)
        """)
    repo_keys = column_of(draft, "select repo_key from derived_repos")
    put_repositories(draft, _SOURCE, repo_keys, script("load/git_repositories"))
    put_identities(draft, _SOURCE, repo_keys, script("load/git_identities"))


def delete_readings(draft: Connection, repo_keys: Collection[str]) -> None:
    """With all that is derived from them. Their people's captures are for the caller to remove."""
    put_rows(draft, "deleted_repos", zip(repo_keys), repo_key="varchar")
    kept = (*(table.name for table in READING_TABLES), "arrivals")
    for relation in (
        *(f"_kept.reading_{name}" for name in kept),
        *(f"_parsed.{name}" for name in derived_tables()),
    ):
        draft.execute(f"delete from {relation} where repo_key in (from deleted_repos)")
    for name in ("identities", "repositories"):
        draft.execute(f"""
            delete from _parsed.{name}
            where source = '{_SOURCE}' and repo_key in (from deleted_repos)
        """)


def _update(folders: Sequence[Path], lane: Connection, table: Table) -> None:
    is_derived = isinstance(table, DerivedTable)
    relation = f"_parsed.{table.name}" if is_derived else f"_kept.reading_{table.name}"
    is_replaced = "true" if is_derived else "has_reading"
    is_replaced += " and is_whole" if grows_with_history(table) else ""
    replaced = f"select repo_key from {_LOADED} where {is_replaced}"
    lane.execute(f"delete from {relation} where repo_key in ({replaced})")
    if gone := _staged(folders, GONE + table.name):
        same = (f"own.{name} = gone.{name}" for name in ("repo_key", *row_identity(table)))
        lane.execute(f"delete from {relation} own using {gone} gone where {' and '.join(same)}")
    if rows := _staged(folders, table.name):
        lane.execute(f"insert into {relation} by name from {rows}")


def _staged(folders: Sequence[Path], name: str) -> str | None:
    """A table with no rows has no file."""
    files = [file for folder in folders if (file := folder / f"{name}.parquet").exists()]
    return parquet_files(files) if files else None


def redact_kept_readings(draft: Connection, erasures: Erasures) -> list[str]:
    """Takes forgotten people out of every kept reading, and says which held any."""
    from profilehouse.transforms.people.redaction import redacted

    changed = []
    for repo_key in column_of(draft, "select repo_key from _kept.reading_repository"):
        kept = _KeptTables(draft, repo_key)
        if reading := redacted(kept, erasures):
            for name in [name for name, frame in reading.items() if frame is not kept[name]]:
                draft.execute(f"delete from _kept.reading_{name} where repo_key = ?", [repo_key])
                insert_rows(draft, f"_kept.reading_{name}", repo_key, reading[name])
            changed.append(repo_key)
    return changed


class _KeptTables(Mapping[str, "pl.DataFrame"]):
    """Fetches a table when it is first wanted, since most readings hold nobody to erase."""

    def __init__(self, draft: Connection, repo_key: str) -> None:
        self._draft, self._repo_key = draft, repo_key
        self._tables = {table.name: table for table in READING_TABLES}
        self._frames: dict[str, pl.DataFrame] = {}

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in self._frames:
            names = ", ".join(map(identifier, self._tables[name].names))
            query = f"select {names} from _kept.reading_{name} where repo_key = ?"
            self._frames[name] = self._draft.sql(query, params=[self._repo_key]).pl()
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)


def insert_rows(
    draft: Connection, relation: str, repo_key: str, frame: pl.DataFrame, key: str | None = None
) -> None:
    """With a `key`, only the rows whose value in that column the repository lacks."""
    rows = "(select ? as repo_key, columns(lambda name: name != 'repo_key') from frame)"
    rows += f" anti join {relation} using (repo_key, {key})" if key else ""
    draft.register("frame", frame.to_arrow())
    draft.execute(f"insert into {relation} by name from {rows}", [repo_key])
    draft.unregister("frame")
