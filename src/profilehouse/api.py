"""The three Python functions. Each imports what it needs, so that importing us costs nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from profilehouse.times import in_utc

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from profilehouse.pipeline.request import RunSummary

AnyPath = str | os.PathLike[str]


def run(
    sources: AnyPath | Iterable[AnyPath] | None = None,
    warehouse: AnyPath | None = None,
    *,
    captured_at: datetime | date | str | None = None,
    words: AnyPath | None = None,
    workers: int | None = None,
    memory_mb: int | None = None,
    orchestrate: bool = False,
    dask: str | None = None,
    staging: AnyPath | None = None,
) -> RunSummary:
    """Loads files, folders and archives (by default data/raw), as `profilehouse run` does.

    Rejected files raise nothing: the summary counts them. Other failures raise ProfilehouseError.
    """
    from profilehouse.flows.launch import launch
    from profilehouse.pipeline.request import DEFAULT_INBOX, DEFAULT_MEMORY_MB, Request
    from profilehouse.warehouse.location import locate

    if sources is None or isinstance(sources, str | os.PathLike):
        sources = [sources or DEFAULT_INBOX]
    request = Request(
        locate(warehouse),
        tuple(os.fspath(source) for source in sources),
        captured_at=None if captured_at is None else in_utc(captured_at),
        words_file=Path(words) if words else None,
        workers=workers,
        memory_mb=memory_mb or DEFAULT_MEMORY_MB,
        dask=dask,
        staging=os.fspath(staging) if staging else None,
    )
    return launch(request, orchestrate=orchestrate)


def connect(warehouse: AnyPath | None = None) -> DuckDBPyConnection:
    """A read-only connection to the newest warehouse. It never blocks a run."""
    from profilehouse.warehouse.connection import open_read_only
    from profilehouse.warehouse.location import locate

    return open_read_only(locate(warehouse))


def export(
    directory: AnyPath,
    warehouse: AnyPath | None = None,
    *,
    format: str = "parquet",
    guard_formulas: bool = True,
) -> list[str]:
    """Writes each public view and each table of the star to a file, and gives the paths.

    `directory` may be an address such as s3://bucket/export.
    """
    from profilehouse.pipeline.stored_export import export_to_store
    from profilehouse.sources.files.paths import is_address
    from profilehouse.warehouse.exporting import export_warehouse
    from profilehouse.warehouse.location import locate

    place = os.fspath(directory).removeprefix("file://")
    write = export_to_store if is_address(place) else export_warehouse
    return write(locate(warehouse), place, format, guard_formulas=guard_formulas)
