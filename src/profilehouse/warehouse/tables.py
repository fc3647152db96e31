"""Creates a table from its declaration."""

from profilehouse.schemas.columns import Table
from profilehouse.schemas.git.keys import REPO_KEY
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.quoting import identifier


def create_table(draft: Connection, table: Table, schema: str = "main") -> None:
    """It has no constraints, which make a load six times slower. The audits check the same."""
    columns = ", ".join(f"{identifier(column.name)} {column.type}" for column in table.columns)
    draft.execute(f"create or replace table {schema}.{table.name} ({columns})")


def by_repository(table: Table) -> Table:
    """The table as the warehouse holds it, with every repository's rows."""
    return Table(table.name, (REPO_KEY, *table.columns))
