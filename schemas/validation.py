"""The pandera schema of each frame, built from its table's definition."""

from functools import cache

import pandera.polars as pa
import polars as pl
from pandera.config import ValidationDepth, config_context

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.columns import Column, Table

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
    return pa.DataFrameSchema(
        {column.name: _pandera_column(column) for column in table.columns},
        unique=list(table.key) or None,
        strict=True,
        name=table.name,
    )


def _pandera_column(column: Column) -> pa.Column:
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


def load_checks() -> None:
    """Pandera imports much of itself only when the first check runs."""
    pa.DataFrameSchema({"n": pa.Column(checks=pa.Check.isin([0]))}).validate(pl.DataFrame({"n": 0}))


def conformed(table: Table, frame: pl.DataFrame) -> pl.DataFrame:
    """The table's columns, in its order and types. A row that fails its checks is an error."""
    frame = frame.select(pl.col(name).cast(kind) for name, kind in polars_schema(table).items())
    if causes := failing_rows(table, frame):
        raise ProfilehouseError(next(iter(causes.values())))
    return frame


def failing_rows(table: Table, frame: pl.DataFrame) -> dict[int, str]:
    """The cause for each row that fails. A fault of the frame as a whole is raised."""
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
