"""Where the warehouse is, and the files that stand beside it."""

import os
from pathlib import Path

DEFAULT_WAREHOUSE = "data/warehouse/profiles.duckdb"
WAREHOUSE_VARIABLE = "PROFILEHOUSE_WAREHOUSE"

AnyPath = str | os.PathLike[str]


def locate(warehouse: AnyPath | None = None) -> Path:
    """Links are followed, so that a switch replaces the file and not a link to it."""
    chosen = warehouse or os.environ.get(WAREHOUSE_VARIABLE) or DEFAULT_WAREHOUSE
    return Path(chosen).expanduser().resolve()


def beside(warehouse: Path, suffix: str) -> Path:
    return warehouse.with_name(f"{warehouse.name}.{suffix}")
