"""Many values from Python into DuckDB."""

import json
from collections.abc import Iterable, Sequence

from profilehouse.warehouse.connection import Connection


def put_rows(
    connection: Connection, table: str, rows: Iterable[Sequence[object]], **types: str
) -> None:
    """Makes a temporary table. JSON is far quicker than parameters, and needs no data frame."""
    columns = [json.dumps(values, default=str) for values in zip(*rows, strict=True)] or [
        "[]"
    ] * len(types)
    selected = ", ".join(f"unnest(?::json::{kind}[]) as {name}" for name, kind in types.items())
    connection.execute(f"create or replace temp table {table} as select {selected}", columns)


def put_ids(connection: Connection, table: str, capture_ids: Iterable[int]) -> None:
    put_rows(connection, table, zip(capture_ids), capture_id="bigint")
