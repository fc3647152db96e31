"""Chooses how a run goes: through Prefect where there is a server, and otherwise in process."""

import time
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.prefect_settings import configured_url, turn_off_usage_reports
from profilehouse.flows.servers import Server, is_our_server_up, our_server
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.steps import logging_failure, refresh
from profilehouse.sources.files.dates import is_plausible


def launch(request: Request, *, orchestrate: bool = False) -> RunSummary:
    """The summary's seconds include those of starting a server."""
    start = time.monotonic()
    return replace(_launch(request, orchestrate), seconds=time.monotonic() - start)


def _launch(request: Request, orchestrate: bool) -> RunSummary:
    with ExitStack() as stack:
        with logging_failure(request):
            request.warehouse.parent.mkdir(parents=True, exist_ok=True)  # For the log of failures.
            require_extras(request)
            _check_date(request)
            server = _server_for(request, orchestrate, stack)
        if server is None:
            return refresh(request, Runner())
        turn_off_usage_reports()
        from profilehouse.flows.flow import run_as_flow

        return run_as_flow(request, server)


def require_extras(request: Request) -> None:
    if request.dask and not find_spec("prefect_dask"):
        raise ProfilehouseError(
            '--dask needs the `dask` extra: run `pip install ".[dask]"` in the checkout.'
        )


def _check_date(request: Request) -> None:
    if request.captured_at and not is_plausible(request.captured_at):
        raise ProfilehouseError(
            f"{request.captured_at.date()} is in the future or before 1990, so no page was "
            "captured then. Correct --captured-at."
        )


def _server_for(request: Request, orchestrate: bool, stack: ExitStack) -> Server | None:
    if not orchestrate and (url := configured_url()):
        return Server(url)
    if orchestrate or request.dask or is_our_server_up(request.warehouse):
        return stack.enter_context(our_server(request.warehouse, request.progress.tell))
    return None
