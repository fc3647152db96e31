"""Which tables a run changes row by row, and how it finds a row of theirs again."""

from profilehouse.schemas.columns import Column, DerivedTable, Table

ROW_HASH = Column("row_hash", "UBIGINT", "A hash of the row's other values.", is_required=True)
ROW_HASHES = "row_hashes"  # Those that the warehouse has, each with its table's `place`.
GONE = "gone_"  # Before a table's name, it stands for the rows to delete.


def grows_with_history(table: Table) -> bool:
    """Such a table keeps its unchanged rows. The others are small, and are replaced whole."""
    is_reused = isinstance(table, DerivedTable) and table.is_reused
    return is_reused or not {"sha", "path"}.isdisjoint(table.key)


def row_identity(table: Table) -> tuple[str, ...]:
    """A task gets the whole of a reading, but of most derived tables only the rows' hashes."""
    return (ROW_HASH.name,) if isinstance(table, DerivedTable) else table.key
