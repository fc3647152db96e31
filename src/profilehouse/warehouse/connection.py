"""Opens a warehouse, and explains why when it cannot."""

import re
from pathlib import Path
from typing import Any

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.format import check_format
from profilehouse.warehouse.quoting import identifier, literal

Connection = duckdb.DuckDBPyConnection

_SETTINGS = {"autoinstall_known_extensions": False, "python_enable_replacements": False}
_HOLDER = re.compile(r"held in (.+? \(PID \d+\))")


class HeldForWritingError(ProfilehouseError):
    """Another process has the warehouse open read-write."""


def require_warehouse(warehouse: Path) -> None:
    if not warehouse.exists():
        raise ProfilehouseError(
            f"There is no warehouse at {warehouse} yet. Load pages with `profilehouse run PATH`, "
            "name another with --warehouse, or try `profilehouse demo`."
        )


def open_read_only(warehouse: Path) -> Connection:
    require_warehouse(warehouse)
    try:
        connection = attach(warehouse, "read_only")
    except duckdb.Error as error:
        raise _explained(warehouse, error) from None
    try:
        check_format(connection, warehouse)
    except ProfilehouseError:
        connection.close()
        raise
    return connection


def attach(file: Path, options: str, **settings: Any) -> Connection:
    """Attached afresh, because `duckdb.connect(file)` can return a file that has been replaced."""
    connection = duckdb.connect(":memory:", config=_SETTINGS | settings)
    catalog = identifier(catalog_name(file))
    try:
        connection.execute("set enable_progress_bar = false")
        connection.execute(f"attach {literal(file)} as {catalog} (type duckdb, {options})")
        connection.execute(f"use {catalog}")
    except duckdb.Error:
        connection.close()
        raise
    return connection


def second_connection(connection: Connection) -> Connection:
    """To the same file. It has temporary tables of its own, and can serve another thread."""
    other = connection.cursor()
    other.execute(f"use {identifier(value_of(connection, 'select current_database()'))}")
    return other


def catalog_name(file: Path) -> str:
    """As DuckDB's shell names it, which users' own views may have spelled out."""
    name = file.name.lstrip(".").partition(".")[0].encode(errors="replace").decode()
    return f"{name}_db" if name.lower() in ("", "main", "memory", "system", "temp") else name


def value_of(connection: Connection, query: str, *parameters: object) -> Any:
    return connection.execute(query, parameters).fetchall()[0][0]


def column_of(connection: Connection, query: str, *parameters: object) -> list[Any]:
    return [row[0] for row in connection.execute(query, parameters).fetchall()]


def records_of(connection: Connection, query: str, *parameters: object) -> list[dict[str, Any]]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def _explained(warehouse: Path, error: duckdb.Error) -> ProfilehouseError:
    cause = str(error).partition("\n")[0]
    if "lock" in cause.replace(str(warehouse), "").replace("block", ""):
        holder = _HOLDER.search(str(error))
        return HeldForWritingError(
            f"{warehouse} is open for writing in {holder[1] if holder else 'another process'}. "
            "Close it there, and open it read-only instead: `duckdb -readonly FILE`, "
            "`duckdb.connect(FILE, read_only=True)` or `profilehouse.connect(FILE)`."
        )
    if "not a valid DuckDB" in cause or warehouse.is_dir():
        cause = "it is no DuckDB file"
    return ProfilehouseError(
        f"{warehouse} is not a Profilehouse warehouse that can be opened: {cause}. "
        "It was left as it is. Name another file with --warehouse."
    )
