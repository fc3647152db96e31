"""The Prefect flow. Import it after `turn_off_usage_reports`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from uuid import UUID

from prefect import flow
from prefect.artifacts import create_markdown_artifact
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import State
from prefect.context import FlowRunContext
from prefect.flow_engine import run_flow
from prefect.states import Completed, Failed

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.prefect_session import (
    cause_of,
    send_records,
    session_with,
    ui_address,
    unreachable,
    wait_until_recorded,
    without_secrets,
)
from profilehouse.flows.servers import Server
from profilehouse.flows.tasks import SEE_STATUS, PrefectRunner
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.steps import logging_failure, refresh
from profilehouse.sources.files.members import is_container

_SHOWN_SOURCES = 20
_COUNTS = (
    *("files", "loaded", "partial", "duplicate", "rejected", "forgotten", "unchanged"),
    *("new_captures", "new_contributors", "contributors"),
)


@dataclass
class _Job:
    """What passes in and out of the flow without Prefect seeing it."""

    request: Request
    server: Server
    flow_run_id: UUID | None = None
    runner: PrefectRunner | None = None
    outcome: RunSummary | Exception | None = None


_job: ContextVar[_Job] = ContextVar("job")


def refresh_warehouse(sources: list[str]) -> State[None]:
    """Loads new and changed profile pages. `sources` is a record, and changing it does nothing."""
    job, context = _job.get(), FlowRunContext.get()
    assert context and context.flow_run
    job.flow_run_id = context.flow_run.id
    try:
        with _runner_for(job.request, job.server) as (request, job.runner):
            summary = job.outcome = refresh(request, job.runner)
    except Exception as error:
        job.outcome = error
        return Failed(message=f"The run failed with {type(error).__name__}. {SEE_STATUS}")
    create_markdown_artifact(_report(summary), key="profilehouse-summary")
    if summary.is_all_rejected:
        return Failed(message=f"Every file was rejected. {SEE_STATUS}")
    if summary.repo_errors:
        return Failed(message=f"Repositories not read: {len(summary.repo_errors)}. {SEE_STATUS}")
    return Completed(message=_headline(summary))


# Not a decorator: Dask sends the flow to its workers, which must find the function by its name.
FLOW = flow(name="profilehouse", persist_result=False, retries=0)(refresh_warehouse)


def run_as_flow(request: Request, server: Server, flow_run_id: UUID | None = None) -> RunSummary:
    """`flow_run_id` names a run that the server has scheduled."""
    job = _Job(request, server, flow_run_id)
    with ExitStack() as stack:
        with logging_failure(request):
            client = stack.enter_context(session_with(server))
        stack.callback(_job.reset, _job.set(job))
        try:
            _run_and_record(job, client)
        except Exception as error:
            _cope_with_lost_server(job, error)
    if isinstance(job.outcome, RunSummary):
        return job.outcome
    raise job.outcome or ProfilehouseError("The Prefect server did not let the run start.")


def _run_and_record(job: _Job, client: SyncPrefectClient) -> None:
    scheduled = client.read_flow_run(job.flow_run_id) if job.flow_run_id else None
    parameters = {"sources": shown_sources(job.request.sources)}
    try:
        run_flow(FLOW, scheduled, parameters, return_type="state")
    except BaseException:
        send_records(seconds=3)  # The user or the server is going away.
        raise
    send_records()
    if job.server.is_ours and job.flow_run_id and job.runner:
        with suppress(Exception):
            wait_until_recorded(client, job.flow_run_id, len(job.runner.started))


def _cope_with_lost_server(job: _Job, error: Exception) -> None:
    if job.outcome is None:
        with logging_failure(job.request):
            raise unreachable(job.server, error) from None
    job.request.progress.tell(f"Prefect's record of this run is incomplete: {cause_of(error)}.")


@contextmanager
def _runner_for(request: Request, server: Server) -> Iterator[tuple[Request, PrefectRunner]]:
    where = "on a local server" if server.is_ours else f"at {ui_address(server)}"
    description = f"as a Prefect flow {where}"
    if not request.dask:
        yield request, PrefectRunner(description)
        return
    from profilehouse.flows.dask_runner import DaskRunner

    with DaskRunner(description, request, server) as runner:
        with logging_failure(request):
            sized_for_cluster = runner.connect()
        yield sized_for_cluster, runner


def shown_sources(sources: Sequence[str]) -> list[str]:
    """Single pages are only counted: a shell's `*` would give all their paths."""
    named = [source for source in sources if is_container(source) or not os.path.isfile(source)]
    shown = [
        without_secrets(source).encode(errors="backslashreplace").decode()
        for source in named[:_SHOWN_SOURCES]
    ]
    rest = len(sources) - len(shown)
    return [*shown, f"({rest:,} not shown)"] if rest else shown


def _headline(summary: RunSummary) -> str:
    return f"Published run {summary.run_id}." if summary.run_id else "Nothing was new."


def _report(summary: RunSummary) -> str:
    rows = (f"| {name.replace('_', ' ')} | {getattr(summary, name):,} |" for name in _COUNTS)
    return "\n".join([_headline(summary), "", "| | Count |", "|---|--:|", *rows])
