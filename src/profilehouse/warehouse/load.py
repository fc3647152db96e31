"""Loads the validated frames that the batches of pages staged as Parquet."""

from collections.abc import Sequence
from pathlib import Path

from profilehouse.schemas.pages.frames import ALL_FRAMES, FIRST_SLOT, PARSED_FRAMES
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.derived import staged_rows
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.scripts import script


def has_news(stored: Connection, folders: Sequence[Path]) -> bool:
    _view_staged(stored, folders)
    return bool(value_of(stored, script("load/news")))


def load_pages(draft: Connection, folders: Sequence[Path], *, is_parsed_again: bool) -> None:
    _view_staged(draft, folders)
    if is_parsed_again:
        draft.execute("""
            delete from _parsed.groups;
            delete from _parsed.doubts;
            delete from _parsed.identities where source = 'page';
            delete from _parsed.repositories where source = 'page'
        """)
    last_id = int(read_settings(draft).get("last_capture_id", 0))
    draft.execute(f"set variable last_capture_id = {last_id}")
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
    draft.execute(script("load/page_identities"))


def _view_staged(connection: Connection, folders: Sequence[Path]) -> None:
    for table in ALL_FRAMES:
        files = [file for folder in folders for file in folder.glob(f"{table.name}.*.parquet")]
        rows = staged_rows(table, sorted(files))
        connection.execute(f"create or replace temp view staged_{table.name} as {rows}")
    connection.execute(script("load/listed_files"))
