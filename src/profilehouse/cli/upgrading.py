"""Brings a warehouse of an earlier release up to date, for the commands that need new views."""

from pathlib import Path

from profilehouse.cli.terminal import say


def upgrade_if_old(warehouse: Path) -> None:
    from profilehouse.warehouse.connection import open_read_only
    from profilehouse.warehouse.format import FORMAT_VERSION, read_settings

    with open_read_only(warehouse) as connection:
        version = int(read_settings(connection)["format_version"])
    if version < FORMAT_VERSION:
        from profilehouse.cli.run import change_warehouse

        say(f"{warehouse} is from an earlier release. Upgrading it, which is done once.")
        change_warehouse("rebuild", warehouse)
