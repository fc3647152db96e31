"""The Python functions. Each imports what it needs, so that importing us costs nothing."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from profilehouse.pipeline.request import RunSummary
    from profilehouse.sources.git.writing import RepoReading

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
    repos: AnyPath | Iterable[AnyPath] | None = None,
    git_list: AnyPath | None = None,
    git_org: str | Iterable[str] | None = None,
    exclude: str | Iterable[str] | None = None,
    include_forks: bool = False,
    include_archived: bool = False,
    forge: str | Iterable[str] | None = None,
    export: AnyPath | None = None,
    report: AnyPath | None = None,
    digest: AnyPath | None = None,
    endpoint: str | None = None,
    model: str | None = None,
) -> RunSummary:
    """Loads pages (by default from data/raw) and repositories, as `profilehouse run` does.

    A rejected file, or a repository or output that fails, raises nothing: the summary has them,
    and its `failure` says so. Other failures raise ProfilehouseError.
    """
    arguments = locals().copy()
    from profilehouse.flows.launch import launch
    from profilehouse.pipeline.request import request_for

    del arguments["orchestrate"]
    return launch(request_for(**arguments), orchestrate=orchestrate)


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
    from profilehouse.pipeline.outputs import export_to
    from profilehouse.warehouse.location import locate

    return export_to(os.fspath(directory), locate(warehouse), format, guard_formulas)


def write_readings(
    repos: AnyPath | Iterable[AnyPath],
    out: AnyPath,
    *,
    since: date | None = None,
    until: date | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> list[RepoReading]:
    """Reads local clones into the folder `out` for `run` to load, as `profilehouse git` does.

    `since` and `until` are the first and last author date to count. `progress` is told a
    repository's name, the commits read so far and the number to read. A clone that cannot be read
    raises nothing: its result has the `error`.
    """
    from profilehouse.sources.git import writing

    repos = [repos] if isinstance(repos, str | os.PathLike) else list(repos)
    return writing.write_readings(repos, out, since=since, until=until, progress=progress)
