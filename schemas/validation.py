"""The pandera schema of each frame, built from its table's definition."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import polars as pl

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.columns import Column, Table

if TYPE_CHECKING:
    import pandera.polars as pa

# Pandera takes half a second to import and a millisecond for each column: too much for a few rows.
_FEW_ROWS = 5_000

POLARS_TYPES: dict[str, pl.DataType] = {
    "BIGINT": pl.Int64(),
    "BIGINT[]": pl.List(pl.Int64),
    "BOOLEAN": pl.Boolean(),
    "DATE": pl.Date(),
    "DOUBLE": pl.Float64(),
    "INTEGER": pl.Int32(),
    "INTEGER[]": pl.List(pl.Int32),
    "TIMESTAMP": pl.Datetime("us"),
    "VARCHAR": pl.String(),
    "VARCHAR[]": pl.List(pl.String),
}


def polars_schema(table: Table) -> dict[str, pl.DataType]:
    return {column.name: POLARS_TYPES[column.type] for column in table.columns}


@cache
def schema_of(table: Table) -> pa.DataFrameSchema:
    import pandera.polars as pa

    return pa.DataFrameSchema(
        {column.name: _pandera_column(column) for column in table.columns},
        unique=list(table.key) or None,
        strict=True,
        name=table.name,
    )


def _pandera_column(column: Column) -> pa.Column:
    import pandera.polars as pa

    checks = []
    if column.between:
        checks.append(pa.Check.in_range(*column.between))
    if column.one_of:
        checks.append(pa.Check.isin(column.one_of))
    return pa.Column(
        POLARS_TYPES[column.type],
        checks,
        nullable=not column.is_required,
        description=column.meaning,
    )


def conformed(table: Table, frame: pl.DataFrame) -> pl.DataFrame:
    """The table's columns, in its order and types. A row that fails its checks is an error."""
    frame = typed(table, frame)
    validate(table, frame)
    return frame


def typed(table: Table, frame: pl.DataFrame) -> pl.DataFrame:
    frame = frame[table.names]
    return frame if _has_types(table, frame) else frame.select(_typed_columns(table))


def _has_types(table: Table, frame: pl.DataFrame) -> bool:
    return frame.columns == table.names and frame.dtypes == [*polars_schema(table).values()]


def validate(table: Table, frame: pl.DataFrame) -> None:
    if causes := failing_rows(table, frame):
        raise ProfilehouseError(next(iter(causes.values())))


@cache
def _typed_columns(table: Table) -> list[pl.Expr]:
    return [pl.col(name).cast(kind) for name, kind in polars_schema(table).items()]


@cache
def _is_sound(table: Table) -> pl.Expr:
    """The checks of `schema_of` in one pass, which cannot say what is wrong."""
    rules = [pl.struct(table.key).is_unique()] if table.key else []
    for column in table.columns:
        value = pl.col(column.name)
        rules += [value.is_not_null()] if column.is_required else []
        rules += [value.is_between(*column.between)] if column.between else []
        rules += [value.is_in(column.one_of)] if column.one_of else []
    return pl.all_horizontal(True, *rules).all()


def failing_rows(table: Table, frame: pl.DataFrame) -> dict[int, str]:
    """The cause for each row that fails. A fault of the frame as a whole is raised."""
    is_small = frame.height < _FEW_ROWS and _has_types(table, frame)
    if frame.is_empty() or (is_small and frame.select(_is_sound(table)).item()):
        return {}
    import pandera.polars as pa
    from pandera.config import ValidationDepth, config_context

    try:
        # The environment can switch pandera off without a word, so switch it on.
        with config_context(True, ValidationDepth.SCHEMA_AND_DATA):
            schema_of(table).validate(frame, lazy=True)
    except pa.errors.SchemaErrors as errors:
        cases = errors.failure_cases
        if cases["index"].has_nulls():
            raise
        return {
            index: f"{table.name}.{column} fails {check}"
            for index, column, check in cases.select("index", "column", "check").iter_rows()
        }
    return {}
