"""Serves a warehouse's deployment. Import it after `turn_off_usage_reports`.

Not Prefect's `serve`: after a pause that works through every missed run, and its runs outlive it.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Protocol
from uuid import UUID

import httpx
from filelock import FileLock, Timeout
from prefect.exceptions import ObjectNotFound
from prefect.settings import temporary_settings

from profilehouse.errors import ProfilehouseError
from profilehouse.flows import scheduled_run
from profilehouse.flows.deployment import Deployment, Timetable
from profilehouse.flows.launch import require_extras
from profilehouse.flows.prefect_session import cause_of, session_with, ui_address, unreachable
from profilehouse.flows.prefect_settings import configured_url
from profilehouse.flows.servers import ANY_PORT, Server, is_our_server_up, our_server
from profilehouse.pipeline.repositories import git_folder
from profilehouse.pipeline.request import Request
from profilehouse.times import now
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.runs import log_run

USUAL_PORT = 4200
_POLL_SECONDS = 1
_SHARED_POLL_SECONDS = 5  # A team's server has others to answer.
_SERVER_FAULTS = (httpx.HTTPError, ObjectNotFound)


class Listener(Protocol):
    def serving(self, deployment: str, ui: str) -> None: ...

    def waiting(self, until: datetime | None) -> None: ...

    def finished(self, outcome: scheduled_run.Outcome) -> None: ...


def serve(
    request: Request, when: Timetable, listener: Listener, *, port: int | None, run_now: bool
) -> None:
    """Goes on until it is interrupted."""
    require_extras(request)
    with _only_schedule(request):
        if request.repos:
            request = replace(
                request, sources=(*request.sources, str(git_folder(request.warehouse)))
            )
        while True:
            with _server(request, port) as server, _deployed(request, when, server) as deployment:
                listener.serving(deployment.name, ui_address(server))
                _Service(request, server, deployment, listener).serve(run_now)
            request.progress.tell("The Prefect server has ended, and is started again.")
            run_now = False


@contextmanager
def _only_schedule(request: Request) -> Iterator[None]:
    with ExitStack() as cleanup:
        try:
            request.warehouse.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(beside(request.warehouse, "schedule.lock"), blocking=False)
            cleanup.enter_context(lock)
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
        yield


@contextmanager
def _server(request: Request, port: int | None) -> Iterator[Server]:
    if url := configured_url():
        if port:
            request.progress.tell("--port is not used, because a Prefect server is configured.")
        yield Server(url)
        return
    ports = [port] if port else [USUAL_PORT, ANY_PORT]
    with our_server(request.warehouse, request.progress.tell, ports) as server:
        yield server


@contextmanager
def _deployed(request: Request, when: Timetable, server: Server) -> Iterator[Deployment]:
    with session_with(server) as client:
        try:
            deployment = Deployment(client, request, when)
        except _SERVER_FAULTS as error:
            raise unreachable(server, error) from None
        try:
            yield deployment
        finally:
            # Ctrl-C must not wait long for a server that is down.
            with suppress(*_SERVER_FAULTS), temporary_settings({"client.max_retries": 1}):
                deployment.close_abandoned_runs()
                deployment.pause()


@dataclass
class _Service:
    request: Request
    server: Server
    deployment: Deployment
    listener: Listener
    is_settled: bool = False
    is_cut_off: bool = False

    def serve(self, run_now: bool) -> None:
        """Outlasts a server that does not answer. Returns if our own has ended."""
        while not self.server.is_ours or is_our_server_up(self.request.warehouse):
            try:
                if run_now:
                    self.deployment.run_now()
                    run_now = False
                self._take_turn()
                self.is_cut_off = False
            except _SERVER_FAULTS as error:
                self._note_fault(error)
            time.sleep(_POLL_SECONDS if self.server.is_ours else _SHARED_POLL_SECONDS)

    def _take_turn(self) -> None:
        self._settle()
        if run_id := self.deployment.claim_due_run():
            self.is_settled = False
            self._run(run_id)
            self._settle()

    def _settle(self) -> None:
        if not self.is_settled:
            self.deployment.close_abandoned_runs()
            self.listener.waiting(self.deployment.next_time())
            self.is_settled = True

    def _run(self, run_id: UUID) -> None:
        started_at, is_cancelled = now(), False
        with scheduled_run.started(self.request, self.server, run_id) as run:
            while not is_cancelled and not run.has_ended(within_seconds=_SHARED_POLL_SECONDS):
                with suppress(*_SERVER_FAULTS):
                    is_cancelled = self.deployment.is_cancelled(run_id)
        if is_cancelled:
            self.listener.finished(ProfilehouseError("It was cancelled in Prefect."))
            self.deployment.mark_cancelled(run_id)
        else:
            self.listener.finished(run.outcome or self._crash(run.child.returncode, started_at))

    def _crash(self, status: int, started_at: datetime) -> ProfilehouseError:
        message = (
            f"The run's process ended (status {status}). "
            "If memory ran out, lower --workers or --memory."
        )
        log_run(self.request.warehouse, "run", started_at, "failed", message=message)
        return ProfilehouseError(message)

    def _note_fault(self, error: Exception) -> None:
        if not self.is_cut_off:
            message = f"The Prefect server does not answer: {cause_of(error)}. Runs wait for it."
            self.request.progress.tell(message)
            log_run(self.request.warehouse, "run", now(), "failed", message=message)
        self.is_cut_off, self.is_settled = True, False
