"""`sql`."""

import os
import sys
from pathlib import Path

import click

from profilehouse.cli.options import format_option, guard_option, warehouse_option
from profilehouse.cli.results import show_rows
from profilehouse.errors import ProfilehouseError


@click.command()
@click.argument("query")
@format_option
@guard_option
@warehouse_option
def sql(query: str, output_format: str, guard_formulas: bool, warehouse: Path) -> None:
    """Run read-only SQL. A QUERY of - is read from standard input."""

    import duckdb

    from profilehouse.warehouse.connection import open_read_only

    typed = sys.stdin.buffer.read() if query == "-" else os.fsencode(query)
    with open_read_only(warehouse) as connection:
        try:
            if not connection.extract_statements(text := typed.decode("utf-8-sig", "replace")):
                raise ProfilehouseError('The query is empty. Try `profilehouse sql "show tables"`.')
            cursor = connection.execute(text)
            rows = (row for chunk in iter(lambda: cursor.fetchmany(2000), []) for row in chunk)
            columns = [column[0] for column in cursor.description or ()]
            show_rows(columns, rows, output_format, guard_formulas=guard_formulas)
        except duckdb.Error as error:
            raise ProfilehouseError(f"{str(error).rstrip()}\n{_next_step(str(error))}") from None


def _next_step(error: str) -> str:
    if "read-only" in error:
        return "`sql` only reads. To add tables of your own, open the file in DuckDB between runs."
    return 'Mend the query. `profilehouse sql "show tables"` lists the views.'
