"""A reading on disk: a folder with one Parquet file for each table."""

import shutil
from pathlib import Path
from typing import Literal

import polars as pl

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.columns import Table
from profilehouse.schemas.git.reading import (
    COLUMNS_SINCE_VERSION_2,
    READING_TABLES,
    READING_VERSION,
    REPOSITORY,
    SINCE_VERSION_2,
)
from profilehouse.schemas.validation import conformed
from profilehouse.transforms.git.derivation import Reading, empty

_ROW_GROUP = 20_000  # A group is what one core writes, or loads.
_READ_AGAIN = "Read the repository again, which writes the folder anew."
# The tables whose rows must each have a row in another, so that two readings cannot be mixed.
_REFERENCES = (
    ("parents", "sha", "commits"),
    ("commit_people", "sha", "commits"),
    ("file_changes", "sha", "commits"),
    ("commit_people", "identity_key", "identities"),
)


def read_reading(folder: Path) -> dict[str, pl.DataFrame]:
    """The validated tables in `folder`, which is the one that holds the Parquet files."""
    heading = _read_table(folder, REPOSITORY)
    if heading.height != 1:
        raise ProfilehouseError(f"{_file(folder, REPOSITORY)}: it must have one row. {_READ_AGAIN}")
    lacking = SINCE_VERSION_2 if heading["version"][0] == 1 else ()
    reading = {REPOSITORY.name: heading} | {
        table.name: empty(table) if table in lacking else _read_table(folder, table)
        for table in READING_TABLES
        if table is not REPOSITORY
    }
    for name, column, other in _REFERENCES:
        if not reading[name].join(reading[other], on=column, how="anti").is_empty():
            cause = f"{name}.parquet and {other}.parquet are not of one reading"
            raise ProfilehouseError(f"{folder}: {cause}. {_READ_AGAIN}")
    return reading


def write_reading(
    folder: Path, reading: Reading, compression: Literal["zstd", "lz4"] = "zstd"
) -> None:
    """Replace `folder` as a whole, so that no reader sees two readings mixed."""
    draft, old = (folder.with_name(f".{folder.name}.{stage}") for stage in ("new", "old"))
    for leftover in (draft, old):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir(parents=True)
    for table in READING_TABLES:
        with _file(draft, table).open("wb") as file:
            reading[table.name].write_parquet(
                file, compression=compression, statistics=False, row_group_size=_ROW_GROUP
            )
    if folder.exists():
        folder.rename(old)
    draft.rename(folder)
    shutil.rmtree(old, ignore_errors=True)


def _read_table(folder: Path, table: Table) -> pl.DataFrame:
    path = _file(folder, table)
    try:
        frame = pl.read_parquet(path.read_bytes())
        if table is REPOSITORY and (frame["version"] == 1).all():
            added = empty(table).select(column.name for column in COLUMNS_SINCE_VERSION_2)
            frame = pl.concat([frame, added], how="diagonal")
        if table is not REPOSITORY or (frame["version"] <= READING_VERSION).all():
            return conformed(table, frame)
    except OSError as error:
        cause = f"it cannot be read ({error.strerror or error})"
        raise ProfilehouseError(f"{path}: {cause}. {_READ_AGAIN}") from None
    except (ProfilehouseError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = str(error).partition("\n")[0]
        raise ProfilehouseError(f"{path}: it is damaged ({cause}). {_READ_AGAIN}") from None
    raise ProfilehouseError(f"{folder}: a newer Profilehouse wrote this. Upgrade Profilehouse.")


def _file(folder: Path, table: Table) -> Path:
    return folder / f"{table.name}.parquet"
