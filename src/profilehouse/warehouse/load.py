"""Loads the validated frames that the batches staged as Parquet."""

from pathlib import Path

from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import derived_tables
from profilehouse.schemas.frames import ALL_FRAMES, FIRST_SLOT, PARSED_FRAMES, SPELLINGS
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.quoting import identifier, parquet_files
from profilehouse.warehouse.scripts import script
from profilehouse.warehouse.tables import by_repository, create_table


def has_news(published: Connection, staged: Path) -> bool:
    _view_staged(published, staged)
    return bool(value_of(published, script("load/news")))


def load_staged(draft: Connection, staged: Path, run_id: int, *, is_parsed_again: bool) -> None:
    _view_staged(draft, staged)
    if is_parsed_again:
        _reset_parsed(draft)
    last_id = int(read_settings(draft).get("last_capture_id", 0))
    draft.execute(f"set variable run_id = {run_id}; set variable last_capture_id = {last_id}")
    draft.execute(script("load/all_captures"))
    draft.execute(script("load/captures"))
    draft.execute(script("load/files"))
    new_captures = value_of(draft, "select count(*) from new_captures")
    write_settings(draft, last_capture_id=last_id + new_captures)
    for table in PARSED_FRAMES:
        draft.execute(f"""
            insert into _parsed.{table.name}
            select coalesce(new_captures.capture_id, staged.capture_id), staged.* exclude capture_id
            from staged_{table.name} as staged
            left join new_captures on staged.capture_id = slot
            where slot is not null or staged.capture_id < {FIRST_SLOT}
        """)


def _reset_parsed(draft: Connection) -> None:
    draft.execute("drop schema if exists _parsed cascade; create schema _parsed")
    for table in (*PARSED_FRAMES, SPELLINGS):
        create_table(draft, table, "_parsed")
    for table in derived_tables().values():
        create_table(draft, by_repository(table), "_parsed")
    draft.execute(script("identity/tables"))


def _view_staged(connection: Connection, staged: Path) -> None:
    for table in ALL_FRAMES:
        connection.execute(
            f"create or replace temp view staged_{table.name} as {_rows_of(table, staged)}"
        )
    connection.execute(script("load/listed_files"))


def _rows_of(table: Table, staged: Path) -> str:
    files = sorted(staged.glob(f"{table.name}.*.parquet"))
    if not files:
        nothing = ", ".join(f"null::{c.type} as {identifier(c.name)}" for c in table.columns)
        return f"select {nothing} where false"
    return f"from {parquet_files(files)}"
