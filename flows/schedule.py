"""Serves a warehouse's deployment until it is interrupted, and outlasts its server's faults."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from typing import Protocol

from filelock import FileLock, Timeout
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.responses import FlowRunResponse
from prefect.exceptions import ObjectNotFound
from prefect.schedules import Schedule
from prefect.settings import temporary_settings

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.caller import Caller, Outcome
from profilehouse.flows.deployment import Deployment, deployment_name
from profilehouse.flows.launch import require_extras
from profilehouse.flows.own_server import ANY_PORT, ensure_running, has_own_server, own_server
from profilehouse.flows.serving import ServedFlow
from profilehouse.flows.session import server_error, session_with, version_if_older
from profilehouse.flows.settings import Server, configured_server
from profilehouse.pipeline.request import Request
from profilehouse.times import now
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.runs import log_run

USUAL_PORT = 4200
_OLDEST_SERVER = "3.6.14"  # Prefect's runner cannot sign in to the event stream of an older one.
_POLL_SECONDS = 1
_SHARED_POLL_SECONDS = 5  # A team's server has others to answer.


class Listener(Protocol):
    def serving(self, deployment: str, ui: str) -> None: ...

    def waiting(self, until: datetime | None) -> None: ...

    def finished(self, outcome: Outcome) -> None:
        """Called on a copy in the run's own process, unless that was stopped."""


def serve(
    request: Request, schedule: Schedule, listener: Listener, *, port: int | None, run_now: bool
) -> None:
    require_extras(request)
    tell = request.progress.tell
    with ExitStack() as stack:
        stack.enter_context(_only_schedule(request))
        if (server := configured_server()) is None:
            ports = [port] if port else [USUAL_PORT, ANY_PORT]
            server = stack.enter_context(own_server(request.warehouse, tell, ports))
        elif port:
            tell("--port is not used, because a Prefect server is configured.")
        client = stack.enter_context(session_with(server, tell))
        if version_if_older(client, _OLDEST_SERVER):
            raise ProfilehouseError(
                f"A schedule needs a Prefect server of {_OLDEST_SERVER} or later. Upgrade it, or "
                "remove PREFECT_API_URL to use the warehouse's own."
            )
        _Service(request, schedule, listener, server, client).serve(run_now)


@contextmanager
def _only_schedule(request: Request) -> Iterator[None]:
    try:
        request.warehouse.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(beside(request.warehouse, "schedule.lock")).acquire(blocking=False)
    except Timeout:
        raise ProfilehouseError(
            f"A schedule is already running for {request.warehouse}. "
            "Stop it first, or name another --warehouse."
        ) from None
    except OSError as error:
        raise ProfilehouseError(
            f"Cannot write beside {request.warehouse}: {error.strerror}. "
            "Name a --warehouse in a folder that you can write to."
        ) from None
    with lock:
        yield


class _Service:
    def __init__(
        self,
        request: Request,
        schedule: Schedule,
        listener: Listener,
        server: Server,
        client: SyncPrefectClient,
    ) -> None:
        self._request, self._listener = request, listener
        self._server, self._client = server, client
        self._name = deployment_name(request.warehouse)
        self._flow = ServedFlow(Caller(listener.finished, request, server), self._name, schedule)
        self._has_told_next_run = self._has_told_fault = False

    def serve(self, run_now: bool) -> None:
        try:
            self._deploy()
            if run_now:
                self._client.create_flow_run_from_deployment(self._deployment.id)
        except Exception as error:
            raise server_error(self._server, error) from None
        try:
            self._listener.serving(self._name, self._server.ui_url)
            while True:
                self._restart_lost_server()
                self._poll()
                time.sleep(_POLL_SECONDS if self._server.is_ours else _SHARED_POLL_SECONDS)
        finally:
            # Ctrl-C must not wait long for a server that is down.
            with suppress(Exception), temporary_settings({"client.max_retries": 1}):
                self._deployment.stop()

    def _deploy(self) -> None:
        self._deployment = Deployment(self._client, self._flow.deploy())

    def _restart_lost_server(self) -> None:
        """On the same port, so that a run in hand finds it again."""
        if self._server.folder and not has_own_server(self._request.warehouse):
            self._request.progress.tell("The Prefect server has ended, and is started again.")
            ensure_running(self._server.folder, self._request.progress.tell, [self._server.port])

    def _poll(self) -> None:
        try:
            if self._deployment.is_deleted():
                self._deploy()
                self._has_told_next_run = False
                self._request.progress.tell(
                    "The deployment was deleted in Prefect, and is registered again. "
                    "To stop its runs, pause it there or stop this command."
                )
            self._tell_next_run()
            if run := self._deployment.due_run():
                self._run(run)
                self._tell_next_run()
            self._has_told_fault = False
        except ProfilehouseError:
            raise
        except Exception as error:  # Prefect has many kinds for a server that is down or refuses.
            if not self._has_told_fault:
                message = f"{server_error(self._server, error)} Runs wait for it."
                self._request.progress.tell(message)
                log_run(self._request.warehouse, "run", now(), "failed", message=message)
            self._has_told_fault = True

    def _tell_next_run(self) -> None:
        if not self._has_told_next_run:
            self._deployment.close_abandoned_runs()
            self._listener.waiting(self._deployment.next_time())
            self._has_told_next_run = True

    def _run(self, run: FlowRunResponse) -> None:
        started_at = now()
        self._flow.run_what_is_due(meanwhile=self._restart_lost_server)
        had_told, self._has_told_next_run = self._has_told_next_run, False
        with suppress(ObjectNotFound):
            state = self._client.read_flow_run(run.id).state
            assert state and run.state
            if state.id == run.state.id:  # The runner only logs why, so ask again to hear it.
                self._has_told_next_run = had_told
                self._client.set_flow_run_state(run.id, state)
            elif state.is_cancelled() or state.is_cancelling():
                self._listener.finished(ProfilehouseError("It was cancelled in Prefect."))
            elif state.is_paused():
                message = "It was suspended in Prefect. If you resume it there, it starts anew."
                self._listener.finished(ProfilehouseError(message))
            elif state.is_crashed():
                message = f"The run's process crashed. {state.message}"
                log_run(self._request.warehouse, "run", started_at, "failed", message=message)
                self._listener.finished(ProfilehouseError(message))
