"""Runs a stranger's SELECT, which can read the public views and the star, and nothing else.

It runs in a process of its own, since DuckDB cannot interrupt every function.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.connection import Connection, open_read_only, value_of

MOST_ROWS, MOST_CHARACTERS, MOST_SECONDS = 500, 100_000, 20
_LOCKED = """
    set memory_limit = '1GB'; set threads = 2; set temp_directory = '';
    set autoload_known_extensions = false; set enable_external_access = false;
    set lock_configuration = true
"""
# With outside access off, `read_blob` can still open the warehouse's own file.
_TABLE_FUNCTIONS = frozenset(
    "unnest range generate_series duckdb_columns duckdb_tables duckdb_views".split()
)
_SCHEMAS = ("", "main", "information_schema")


class Rows(BaseModel):
    columns: list[str]
    rows: list[list[Any]]
    is_cut: bool  # There were more rows, or more text, than one answer may have.


def guarded_select(warehouse: Path, query: str) -> Rows:
    command = [sys.executable, "-P", "-m", __name__, str(warehouse)]
    try:
        done = subprocess.run(
            command, input=json.dumps(query), capture_output=True, text=True, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise ProfilehouseError(f"The query took over {MOST_SECONDS} seconds. Narrow it.") from None
    if done.returncode:
        raise ProfilehouseError("The query could not be finished. Ask for less.")
    if "error" in (answer := json.loads(done.stdout)):
        raise ProfilehouseError(answer["error"])
    return Rows(**answer)


def checked_select(warehouse: Path, query: str) -> Rows:
    with open_read_only(warehouse) as connection:
        connection.execute(_LOCKED)
        _check(connection, query)
        cursor = connection.execute(query)
        columns = [column[0] for column in cursor.description]
        found = cursor.fetchmany(MOST_ROWS + 1)
    rows, size = [], 0
    for row in found[:MOST_ROWS]:
        plain = to_jsonable_python(row, bytes_mode="hex", inf_nan_mode="null", fallback=str)
        if (size := size + len(json.dumps(plain))) > MOST_CHARACTERS:
            break
        rows.append(plain)
    return Rows(columns=columns, rows=rows, is_cut=len(rows) < len(found))


def _check(connection: Connection, query: str) -> None:
    tree = json.loads(value_of(connection, "select json_serialize_sql(?::varchar)", query))
    if tree.get("error_type") == "parser":
        raise ProfilehouseError(tree["error_message"])
    if len(tree.get("statements", ())) != 1:
        raise ProfilehouseError("Give one SELECT, and nothing else.")
    for node in _nodes(tree):
        if node.get("type") == "TABLE_FUNCTION":
            name = node["function"].get("function_name", "")
            if name.lower() not in _TABLE_FUNCTIONS:
                raise ProfilehouseError(f"{name} is not allowed. Select from the views.")
        elif node.get("type") == "BASE_TABLE":
            is_file = not set(node["table_name"]).isdisjoint("./\\")
            if is_file or node["schema_name"].lower() not in _SCHEMAS:
                raise ProfilehouseError("Only the views and tables of the dictionary can be read.")


def _nodes(tree: object) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        yield from (node for part in tree for node in _nodes(part))


if __name__ == "__main__":
    try:
        print(json.dumps(checked_select(Path(sys.argv[1]), json.load(sys.stdin)).model_dump()))
    except (ProfilehouseError, duckdb.Error) as error:
        print(json.dumps({"error": str(error)[:2000]}))
