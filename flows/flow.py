"""The Prefect flow. pipeline/steps.py orders its tasks, for runs with and without Prefect."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from prefect import flow, get_run_logger, runtime
from prefect.artifacts import create_markdown_artifact
from prefect.states import Failed
from pydantic import BeforeValidator, PositiveInt

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.caller import Caller, current_caller
from profilehouse.flows.launch import require_extras
from profilehouse.flows.parameters import keep_private
from profilehouse.flows.tasks import SEE_STATUS, PrefectRunner
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.steps import logging_failure, refresh

# Text, because a Path would turn s3://bucket into s3:/bucket.
PathOrAddress = Annotated[str, BeforeValidator(os.fspath)]

_COUNTS = (
    *("files", "loaded", "partial", "duplicate", "rejected", "forgotten", "unchanged"),
    *("repos", "unchanged_repos", "new_commits", "new_captures", "new_contributors"),
    "contributors",
)


@keep_private
@flow(name="profilehouse", persist_result=False)
def refresh_warehouse(
    sources: list[PathOrAddress] | None = None,
    warehouse: Path | None = None,
    repos: list[PathOrAddress] | None = None,
    git_list: Path | None = None,
    captured_at: datetime | None = None,
    export: PathOrAddress | None = None,
    report: Path | None = None,
    words: Path | None = None,
    workers: PositiveInt | None = None,
    memory_mb: PositiveInt | None = None,
    wait_seconds: float | None = None,
    dask: str | None = None,
    staging: PathOrAddress | None = None,
    git_org: list[str] | None = None,
    exclude: list[str] | None = None,
    include_forks: bool = False,
    include_archived: bool = False,
    forge: list[str] | None = None,
    digest: Path | None = None,
    endpoint: str | None = None,
    model: str | None = None,
) -> RunSummary:
    """Loads new pages and commits, and publishes the warehouse.

    Args:
        sources: Folders, archives and addresses of pages. The default is data/raw.
        warehouse: The DuckDB file. The default is data/warehouse/profiles.duckdb.
        repos: Paths and addresses of git repositories.
        git_list: A file that lists repositories, one a line.
        captured_at: When the new pages were captured.
        export: A folder or address in which to keep a Parquet export fresh.
        report: A folder in which to keep the report fresh.
        words: A file of your own skills and synonyms.
        workers: How many processes read. The default is one for each core.
        memory_mb: Memory to stay within.
        wait_seconds: How long to wait for a program that has the warehouse open for writing.
        dask: A Dask scheduler's address, or `local`.
        staging: A folder or address that Dask's workers share with this machine.
        git_org: Addresses of organizations or users, whose every repository is read.
        exclude: Patterns for those of their repositories that are left out.
        include_forks: Also read their forks.
        include_archived: Also read their archived repositories.
        forge: Where to read pull requests and issues too: `github`, or `KIND=ADDRESS`.
        digest: A Markdown file in which to keep last month's digest fresh.
        endpoint: The address of a language model's server, which rewrites the summaries.
        model: That model's name.
    """
    parameters = locals().copy()
    caller = current_caller()
    try:
        with _runner_for(caller.request_for(parameters), caller) as (request, runner):
            summary = refresh(request, runner)
    except Exception as error:
        caller.finish(error)
        return _failed(f"The run failed with {type(error).__name__}.", error)  # type: ignore[no-any-return]
    caller.finish(summary)
    _record_counts(summary)
    if summary.failure:
        return _failed(_kinds_of_failure(summary), ProfilehouseError(summary.failure))  # type: ignore[no-any-return]
    return summary


@contextmanager
def _runner_for(request: Request, caller: Caller) -> Iterator[tuple[Request, PrefectRunner]]:
    if not request.dask:
        yield request, PrefectRunner(caller)
        return
    with logging_failure(request):
        require_extras(request)
    from profilehouse.flows.dask_runner import DaskRunner

    with DaskRunner(caller, request) as runner:
        with logging_failure(request):
            sized_for_cluster = runner.connect()
        yield sized_for_cluster, runner


def _record_counts(summary: RunSummary) -> None:
    headline = f"Published run {summary.run_id}." if summary.run_id else "Nothing was new."
    counts = {name.replace("_", " "): f"{getattr(summary, name):,}" for name in _COUNTS}
    get_run_logger().info("%s Counts: %s.", headline, ", ".join(map(" ".join, counts.items())))
    rows = (f"| {name} | {count} |" for name, count in counts.items())
    table = "\n".join([headline, "", "| | Count |", "|---|--:|", *rows])
    create_markdown_artifact(table, key="profilehouse-summary")


def _kinds_of_failure(summary: RunSummary) -> str:
    kinds = {
        "Every file was rejected.": summary.is_all_rejected,
        f"Repositories not read: {len(summary.repo_errors)}.": summary.repo_errors,
        "An output was not written.": summary.output_errors,
    }
    return " ".join(kind for kind, has_happened in kinds.items() if has_happened)


def _failed(message: str, error: Exception) -> Any:
    """A script's call raises the error itself. A worker or a parent flow would log its text."""
    is_from_script = not runtime.deployment.id and not runtime.flow_run.parent_flow_run_id
    return Failed(message=f"{message} {SEE_STATUS}", data=error if is_from_script else None)
