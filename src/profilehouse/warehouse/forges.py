"""Keeps what forges know of each repository, and stores what is derived from it."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from profilehouse.schemas.forge.derived import DERIVED_TABLES
from profilehouse.schemas.forge.facts import FORGE_REPOSITORY, FORGE_TABLES
from profilehouse.transforms.people.erasure import Trace
from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, column_of, records_of
from profilehouse.warehouse.erasure import read_erasures
from profilehouse.warehouse.identities import put_identities, put_repositories
from profilehouse.warehouse.quoting import identifier, parquet_files
from profilehouse.warehouse.scripts import script

if TYPE_CHECKING:
    import polars as pl

SOURCE = "forge"
_RELATIONS = {table.name: f"_kept.{table.name}" for table in FORGE_TABLES} | {
    table.name: f"_parsed.{table.name}" for table in DERIVED_TABLES
}


def kept_headings(connection: Connection) -> dict[str, dict[str, Any]]:
    """Each repository's row of forge_repository, by its key."""
    rows = records_of(connection, "from _kept.forge_repository order by repo_key")
    return {row["repo_key"]: row for row in rows}


def kept_stamps(connection: Connection, repo_key: str) -> list[tuple[str, int, datetime, bool]]:
    """Each item's kind, number and time of update, and whether it is open."""
    query = """
        select kind, number, updated_at, state = 'open' from _kept.forge_items where repo_key = ?
    """
    return connection.execute(query, [repo_key]).fetchall()


def kept_facts(connection: Connection, repo_key: str) -> dict[str, pl.DataFrame]:
    facts = {}
    for table in FORGE_TABLES:
        names, key = (", ".join(map(identifier, each)) for each in (table.names, table.key))
        query = f"select {names} from _kept.{table.name} where repo_key = ? order by {key}"
        facts[table.name] = connection.sql(query, params=[repo_key]).pl()
    return facts


def load_forges(draft: Connection, folders: Sequence[Path]) -> None:
    """Each folder has one repository's facts and derived tables."""
    if not folders:
        return
    files = {
        name: parquet_files([one / f"{name}.parquet" for one in folders]) for name in _RELATIONS
    }
    draft.execute(
        f"create or replace temp table staged_forges as from {files[FORGE_REPOSITORY.name]}"
    )
    repo_keys = frozenset(column_of(draft, "select repo_key from staged_forges"))
    _delete(draft, repo_keys)
    for name, relation in _RELATIONS.items():
        draft.execute(f"insert into {relation} by name from {files[name]}")
    put_repositories(draft, SOURCE, repo_keys, "select repo_key, repo, read_at from staged_forges")
    put_identities(draft, SOURCE, repo_keys, script("load/forge_identities"))


def remember_forgotten(draft: Connection, accounts: Sequence[Trace]) -> None:
    """What gave an account away may be gone by the next reading, so its own keys are kept."""
    if accounts and (erasures := read_erasures(draft)):
        records = {json.dumps(erasures.add(account)) for account in accounts}
        put_rows(draft, "new_records", zip(records), record="varchar")
        draft.execute("insert into _kept.erasures from new_records except from _kept.erasures")


def _delete(draft: Connection, repo_keys: Collection[str]) -> None:
    put_rows(draft, "deleted_forges", zip(repo_keys), repo_key="varchar")
    for relation in _RELATIONS.values():
        draft.execute(f"delete from {relation} where repo_key in (from deleted_forges)")
