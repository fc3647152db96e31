"""Calls the flow for `profilehouse run`, and sees that the server records it."""

import time
from contextlib import ExitStack, suppress

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import State
from prefect.exceptions import Abort, Pause

from profilehouse.errors import ProfilehouseError, cause_of
from profilehouse.flows.caller import CALLER, Caller, Outcome
from profilehouse.flows.flow import refresh_warehouse
from profilehouse.flows.parameters import parameters_of, redacted
from profilehouse.flows.session import SECONDS_TO_RECORD, send_records, server_error, session_with
from profilehouse.flows.settings import Server
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.steps import logging_failure


def run_recorded(request: Request, server: Server) -> RunSummary:
    """Work that has begun goes on if the server is lost."""
    outcomes: list[Outcome] = []
    caller = Caller(outcomes.append, request, server)
    with ExitStack() as stack:
        with logging_failure(request):
            client = stack.enter_context(session_with(server, request.progress.tell))
        stack.callback(CALLER.reset, CALLER.set(caller))
        try:
            state = _call_flow(request)
        except (Exception, Abort, Pause) as error:
            if not outcomes:
                with logging_failure(request):
                    raise server_error(server, error) from None
            request.progress.tell(f"Prefect's record of this run is incomplete: {cause_of(error)}.")
        else:
            if not outcomes:
                raise ProfilehouseError(f"Prefect did not start the run: {state.message}")
            if server.is_ours:
                _wait_for_task_runs(client, state, len(caller.task_runs))
    if isinstance(outcomes[0], Exception):
        raise outcomes[0]
    return outcomes[0]


def _call_flow(request: Request) -> State[RunSummary]:
    try:
        parameters = redacted(parameters_of(request))
        state: State[RunSummary] = refresh_warehouse(**parameters, return_state=True)
    except BaseException:
        send_records(seconds=3)  # The user or the server is going away.
        raise
    send_records()
    return state


def _wait_for_task_runs(client: SyncPrefectClient, state: State[RunSummary], count: int) -> None:
    """The server holds task runs in memory for a moment, and ours may be about to end."""
    query = {
        "flow_runs": {"id": {"any_": [str(state.state_details.flow_run_id)]}},
        "task_runs": {"state": {"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}}},
    }
    deadline = time.monotonic() + SECONDS_TO_RECORD
    with suppress(Exception):
        while client.request("POST", "/task_runs/count", json=query).json() < count:
            if time.monotonic() > deadline:
                return
            time.sleep(0.1)
