"""Every table's columns, and their pandera schemas."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandera.polars import DataFrameSchema


def star_schemas() -> dict[str, DataFrameSchema]:
    """The pandera schema of each table of the star, by its name, to check an export with."""
    from profilehouse.schemas.discovery import star_tables
    from profilehouse.schemas.validation import schema_of

    return {name: schema_of(table) for name, table in star_tables().items()}
