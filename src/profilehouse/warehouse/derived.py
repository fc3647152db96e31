"""The schema `_parsed`, which holds what every source derives, and how rows get there."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from profilehouse.schemas.columns import Table
from profilehouse.schemas.identities import ALL_IDENTITIES, ALL_REPOSITORIES
from profilehouse.schemas.spellings import SPELLINGS
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.quoting import identifier, parquet_files
from profilehouse.warehouse.scripts import script
from profilehouse.warehouse.tables import create_table


def begin_load(
    draft: Connection, run_id: int, stale: Iterable[Table], *, is_all_stale: bool
) -> None:
    """Empties the `stale` tables, and with `is_all_stale` also those that the sources share."""
    draft.execute(f"set variable run_id = {run_id}")
    draft.execute(script("load/all_captures"))
    if is_all_stale:
        draft.execute("drop schema if exists _parsed cascade; create schema _parsed")
        draft.execute(script("identity/tables"))
        stale = (*stale, SPELLINGS, ALL_IDENTITIES, ALL_REPOSITORIES)
    for table in stale:
        create_table(draft, table, "_parsed")


def staged_rows(table: Table, files: Sequence[Path]) -> str:
    """A query for the rows of these Parquet files, which has the table's columns even with none."""
    if not files:
        nothing = ", ".join(f"null::{c.type} as {identifier(c.name)}" for c in table.columns)
        return f"select {nothing} where false"
    return f"from {parquet_files(files)}"
