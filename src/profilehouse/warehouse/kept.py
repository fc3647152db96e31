"""Reads the kept inputs: the files that are known, and the captures' texts."""

from collections.abc import Iterable
from pathlib import Path

from profilehouse.transforms.kept_text import text_of
from profilehouse.warehouse.bulk import put_ids, put_rows
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.quoting import literal
from profilehouse.warehouse.scripts import script


def known_files(connection: Connection, *, doubt_unread: bool) -> dict[str, tuple[str, int, int]]:
    """Each file's stamp, members and rejected members.

    With `doubt_unread`, a file that gave no text has no stamp, so that it is read again.
    """
    connection.execute(f"set variable doubt_unread = {doubt_unread}")
    rows = connection.execute(script("load/known_files")).fetchall()
    return {row[0]: row[1:] for row in rows}


def known_hashes(connection: Connection, files: Iterable[str]) -> dict[str, list[str]]:
    """The texts that these files held when they were last read."""
    put_rows(connection, "changed_files", zip(files), container="varchar")
    query = """
        select container, list(content_hash)
        from _kept.files
        semi join changed_files using (container)
        inner join _kept.captures using (capture_id)
        group by container
    """
    return dict(connection.execute(query).fetchall())


def texts_of(connection: Connection, capture_ids: Iterable[int]) -> dict[int, str]:
    put_ids(connection, "wanted", capture_ids)
    rows = connection.execute(script("load/passages_of_captures")).fetchall()
    return {capture_id: text_of(skeleton, passages) for capture_id, skeleton, passages in rows}


def stage_kept_texts(connection: Connection, folder: Path, batch_size: int) -> int:
    """Writes every capture to `folder` to be parsed again, and says in how many batches."""
    connection.execute(f"""
        create or replace temp table parts as
        select capture_id, (row_number() over (order by capture_id) - 1) // {batch_size} as part
        from _kept.captures;

        copy (
            select part, capture_id, skeleton, passage_ids
            from _kept.captures inner join parts using (capture_id)
        ) to {literal(folder / "kept_captures")} (format parquet, partition_by part);

        copy (
            select part, passage_id, passage
            from _kept.passages inner join (
                select distinct part, unnest(passage_ids) as passage_id
                from _kept.captures inner join parts using (capture_id)
            ) using (passage_id)
        ) to {literal(folder / "kept_passages")} (format parquet, partition_by part);
    """)
    batches: int = value_of(connection, "select count(distinct part) from parts")
    return batches
