"""Prefect's runner, which gives each run a process, and sees to its crash or its cancelling."""

import asyncio
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, redirect_stdout
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from io import StringIO
from multiprocessing import active_children, resource_tracker
from typing import Any
from uuid import UUID

from prefect import Flow
from prefect.runner import Runner
from prefect.schedules import Schedule
from prefect.types.entrypoint import EntrypointType

from profilehouse import __version__
from profilehouse.flows.caller import CALLER, Caller, Outcome
from profilehouse.flows.flow import refresh_warehouse
from profilehouse.flows.parameters import parameters_of, redacted
from profilehouse.flows.session import quiet_logging
from profilehouse.pipeline.pool import end_with

_RUN_ENVIRONMENT = {
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_HANDLERS_DEBUG_LEVEL": "CRITICAL",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "PYTHONSAFEPATH": "1",
}
_SECONDS_TO_STOP = 20
_for_the_process = ExitStack()


class ServedFlow:
    def __init__(self, caller: Caller, name: str, schedule: Schedule) -> None:
        self._caller, self._name, self._schedule = caller, name, schedule
        os.environ.update(_RUN_ENVIRONMENT)
        resource_tracker.ensure_running()  # Started later, it would unblock Ctrl-C for the run.

    def deploy(self) -> UUID:
        assert self._caller.request
        self._runner = Runner(limit=1, query_seconds=5, prefetch_seconds=0, pause_on_shutdown=False)
        start: Any = partial(_prepare_process, self._caller, os.getpid())
        deployment_id = self._runner.add_flow(
            refresh_warehouse.with_options(on_running=[start]),
            name=self._name,
            schedule=self._schedule,
            paused=False,
            parameters=redacted(parameters_of(self._caller.request)),
            description=f"Served by `profilehouse schedule` on {socket.gethostname()}.",
            version=__version__,
            entrypoint_type=EntrypointType.MODULE_PATH,
        )
        assert isinstance(deployment_id, UUID)
        return deployment_id

    def run_what_is_due(self, meanwhile: Callable[[], None]) -> None:
        """The run's process inherits its thread's blocked Ctrl-C, so that only we hear it."""
        block = partial(signal.pthread_sigmask, signal.SIG_BLOCK, [signal.SIGINT])
        # When its server is away, Prefect prints tracebacks.
        with redirect_stdout(StringIO()), ThreadPoolExecutor(1, initializer=block) as thread:
            run = thread.submit(copy_context().run, asyncio.run, self._runner.start(run_once=True))
            try:
                while not wait([run], timeout=1).done:
                    meanwhile()
            finally:
                self._stop(run)
            run.result()

    def _stop(self, run: Future[None]) -> None:
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while not wait([run], timeout=0.1).done:
            if self._runner.started:
                self._runner.execute_in_background(self._runner.astop)
            if time.monotonic() > deadline:  # Without its server, Prefect cannot cancel a run.
                for process in active_children():
                    process.kill()


def _prepare_process(caller: Caller, schedule_pid: int, flow: Flow[..., Any], *_: object) -> None:
    """A hook, so that the caller reaches the run's process with the flow, and not by the server."""
    flow.on_running_hooks = []  # Dask's workers are sent the flow, and must get no credentials.
    end_with(schedule_pid)
    _for_the_process.enter_context(quiet_logging())
    terminal, sys.stdout = sys.stdout, StringIO()

    def finish(outcome: Outcome) -> None:
        with redirect_stdout(terminal):
            caller.finish(outcome)

    CALLER.set(replace(caller, finish=finish))
