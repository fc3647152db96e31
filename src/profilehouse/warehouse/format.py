"""The warehouse's format version, its migrations and its settings.

Only the kept inputs have a format. All else is derived again when the code that derives it changes.
"""

from pathlib import Path

import duckdb

from profilehouse.errors import ProfilehouseError

FORMAT_VERSION = 3  # The highest number among the files of sql/migrations.
STORAGE_VERSION = "v1.4.0"  # Notebooks and BI tools lag behind DuckDB's own default.


def read_settings(connection: duckdb.DuckDBPyConnection) -> dict[str, str]:
    return dict(connection.execute("select name, value from _kept.settings").fetchall())


def write_settings(connection: duckdb.DuckDBPyConnection, **settings: object) -> None:
    for name, value in settings.items():
        connection.execute("delete from _kept.settings where name = ?", [name])
        connection.execute("insert into _kept.settings values (?, ?)", [name, str(value)])


def check_format(connection: duckdb.DuckDBPyConnection, warehouse: Path) -> None:
    try:
        version = int(read_settings(connection)["format_version"])
    except (duckdb.Error, KeyError, ValueError):
        raise ProfilehouseError(
            f"{warehouse} is a DuckDB file, but not a Profilehouse warehouse. "
            "It was left as it is. Name another file with --warehouse."
        ) from None
    if version > FORMAT_VERSION:
        raise ProfilehouseError(
            f"{warehouse} has format {version}, from a newer release; this one knows formats up "
            f"to {FORMAT_VERSION}. It was left as it is. Upgrade Profilehouse."
        )


def migrate(connection: duckdb.DuckDBPyConnection, version: int) -> None:
    """Brings a draft from `version`, which is 0 for an empty file, to the newest format."""
    from profilehouse.warehouse.scripts import models

    for migration in sorted(models("migrations")):
        if int(migration.name.partition("_")[0]) > version:
            connection.execute(migration.query)
    write_settings(connection, format_version=FORMAT_VERSION)
