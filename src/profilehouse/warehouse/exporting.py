"""Writes each public view and each table of the star to a file."""

import json
import os
import shutil
from contextlib import suppress
from itertools import chain
from pathlib import Path

import duckdb
from filelock import FileLock

from profilehouse.errors import ProfilehouseError
from profilehouse.escaping import FORMULA_START, OBEYED, SPELT_IN_FILES
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection, open_read_only, records_of, value_of
from profilehouse.warehouse.format import read_settings
from profilehouse.warehouse.outputs import remember_output
from profilehouse.warehouse.quoting import identifier, literal
from profilehouse.warehouse.runs import last_run_id
from profilehouse.warehouse.tiers import by_tier

FORMATS = ("parquet", "csv")
MANIFEST = "_export.json"

_SPELLINGS = ", ".join(f"{ord(sign)}: '{spelt}'" for sign, spelt in SPELT_IN_FILES.items())
_INERT = f"""
    create temp macro inert(cell) as case
        when regexp_matches(cell, '{OBEYED}') then list_aggregate(
            [coalesce(map {{{_SPELLINGS}}}[unicode(one)], one) for one in split(cell, '')],
            'string_agg', ''
        )
        else cell
    end
"""


def export_warehouse(
    warehouse: Path, place: str, file_format: str = "parquet", *, guard_formulas: bool = True
) -> list[str]:
    """Gives the files' paths. Nothing of an earlier export is replaced until all are written."""
    folder = Path(place).expanduser().resolve()
    names = write_export(warehouse, folder, file_format, guard_formulas)
    remember_output(warehouse, "export", str(folder))
    return [str(folder / name) for name in names]


def write_export(
    warehouse: Path, folder: Path, file_format: str, guard_formulas: bool
) -> list[str]:
    """Gives the files' names, without the manifest's."""
    if file_format not in FORMATS:
        raise ProfilehouseError(f"There is no format {file_format!r}. Choose parquet or csv.")
    with open_read_only(warehouse) as connection:
        try:
            return _export_to_folder(connection, folder, file_format, guard_formulas)
        except (OSError, duckdb.IOException) as error:
            raise ProfilehouseError(
                f"Cannot export to {folder}: {error}. Name a folder that you can write to."
            ) from None


def _export_to_folder(
    connection: Connection, folder: Path, file_format: str, guard_formulas: bool
) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / ".export"
    with FileLock(folder / ".export.lock"):
        try:
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            names = _write_files(connection, draft, file_format, guard_formulas)
            stale = set(_earlier_files(folder)) - set(names)
            for name in (*names, MANIFEST):
                os.replace(draft / name, folder / name)
            for name in stale:
                (folder / name).unlink(missing_ok=True)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return names


def _earlier_files(folder: Path) -> list[str]:
    try:
        return files_in_manifest((folder / MANIFEST).read_bytes())
    except OSError:
        return []


def files_in_manifest(manifest: bytes) -> list[str]:
    try:
        names = json.loads(manifest)["files"]
    except (ValueError, KeyError):
        return []
    return [name for name in names if Path(name).name == name and name.endswith(FORMATS)]


def is_current(manifest: bytes, warehouse: Path) -> bool:
    """Whether the export was made from the warehouse as it is now."""
    with open_read_only(warehouse) as connection, suppress(ValueError):
        return bool(_last_run(connection).items() <= json.loads(manifest).items())
    return False


def _last_run(connection: Connection) -> dict[str, object]:
    """Its time tells it from a run of the same number in a warehouse that was started again."""
    finished_at = value_of(connection, "select max(finished_at) from _kept.runs")
    return {"run_id": last_run_id(connection), "run_finished_at": finished_at.isoformat()}


def _write_files(
    connection: Connection, folder: Path, file_format: str, guard_formulas: bool
) -> list[str]:
    run_id = last_run_id(connection)
    connection.execute(_INERT)
    names = []
    tiers = by_tier(json.loads(read_settings(connection)["relations"]))
    for relation in chain.from_iterable(tiers.values()):
        file = folder / f"{relation}.{file_format}"
        columns = _columns(connection, relation)
        if file_format == "csv":
            cells = ", ".join(_cell(column, guard_formulas) for column in columns)
            connection.execute(f"copy (select {cells} from {relation}) to {literal(file)} (header)")
        else:
            options = f"compression zstd, kv_metadata {_metadata(connection, relation, run_id)}"
            connection.execute(f"copy {relation} to {literal(file)} (format parquet, {options})")
        names.append(file.name)
    manifest = {**_last_run(connection), "exported_at": now().isoformat(), **tiers, "files": names}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    return names


def _columns(connection: Connection, relation: str) -> list[dict[str, str]]:
    query = """
        select column_name as name, data_type as type, comment from duckdb_columns()
        where database_name = current_database() and schema_name = 'main' and table_name = ?
        order by column_index
    """
    return records_of(connection, query, relation)


def _cell(column: dict[str, str], guard_formulas: bool) -> str:
    name = identifier(column["name"])
    if "VARCHAR" not in column["type"]:
        return name
    is_formula = guard_formulas and f"regexp_matches({name}::varchar, {literal(FORMULA_START)})"
    return f"if({is_formula}, chr(39), '') || inert({name}::varchar) as {name}"


def _metadata(connection: Connection, relation: str, run_id: int) -> str:
    query = """
        select comment from duckdb_views() where view_name = $1 and schema_name = 'main'
        union all
        select comment from duckdb_tables() where table_name = $1 and schema_name = 'main'
    """
    meanings = {column["name"]: column["comment"] for column in _columns(connection, relation)}
    metadata = {
        "profilehouse.run_id": str(run_id),
        "profilehouse.description": value_of(connection, query, relation) or "",
        "profilehouse.columns": json.dumps(meanings),
    }
    pairs = (f"{literal(key)}: encode({literal(value)})" for key, value in metadata.items())
    return "{" + ", ".join(pairs) + "}"
