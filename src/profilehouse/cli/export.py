"""`export`."""

from pathlib import Path

import click

from profilehouse import api
from profilehouse.cli.options import guard_option, warehouse_option
from profilehouse.cli.terminal import counted, show
from profilehouse.secrets import without_secrets


@click.command()
@click.argument("directory", metavar="DIR")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["parquet", "csv"]),
    default="parquet",
    show_default=True,
)
@guard_option
@warehouse_option
def export(directory: str, file_format: str, guard_formulas: bool, warehouse: Path) -> None:
    """Write each view and each table of the star to a file."""
    files = api.export(directory, warehouse, format=file_format, guard_formulas=guard_formulas)
    show(
        f"Wrote {counted(len(files), f'{file_format} file')} to {without_secrets(str(directory))}."
    )
