"""The frames of a reading."""

import json
from collections.abc import Iterable
from typing import Any

import polars as pl

from profilehouse.schemas.columns import Table
from profilehouse.schemas.git.reading import COMMITS, READING_TABLES
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.derivation import Reading, empty
from profilehouse.transforms.rows import Row


def frame_of(table: Table, rows: Iterable[Row]) -> pl.DataFrame:
    """A missing key is NULL."""
    if not (rows := list(rows)):
        return empty(table)
    return pl.DataFrame(
        _series(name, [row.get(name) for row in rows], dtype)
        for name, dtype in polars_schema(table).items()
    )


def _series(name: str, values: list[Any], dtype: pl.DataType) -> pl.Series:
    if not dtype.is_nested():
        return pl.Series(name, values, dtype)
    # Polars takes lists from JSON many times faster than from Python.
    lists: pl.Series = pl.Series([json.dumps(values)]).str.json_decode(pl.List(dtype))[0]
    return lists.alias(name)


def in_order(reading: Reading) -> dict[str, pl.DataFrame]:
    """Wherever a reading came from, its files and the transforms get its rows in one order."""
    commits = reading["commits"].sort("position")
    place = pl.col("sha").replace_strict(commits["sha"], commits["position"], default=None)
    orders: dict[str, tuple[str | pl.Expr, ...]] = {
        "parents": (place, "parent_number"),
        "commit_people": (place, "position"),
        "file_changes": (place, "path", "parent_number"),
    }
    keys = {table.name: table.key for table in READING_TABLES if table is not COMMITS} | orders
    return {"commits": commits} | {name: reading[name].sort(key) for name, key in keys.items()}
