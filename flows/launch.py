"""Chooses how a run goes: through Prefect where there is a server, and otherwise in process."""

import time
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.own_server import has_own_server, own_server
from profilehouse.flows.settings import Server, configured_server
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.steps import logging_failure, refresh


def launch(request: Request, *, orchestrate: bool = False) -> RunSummary:
    """The summary's seconds include those of starting a server."""
    start = time.monotonic()
    with ExitStack() as stack:
        with logging_failure(request):
            require_extras(request)
            server = _server_for(request, orchestrate, stack)
        if server:
            from profilehouse.flows.recorded_run import run_recorded

            summary = run_recorded(request, server)
        else:
            summary = refresh(request, Runner())
    return replace(summary, seconds=time.monotonic() - start)


def require_extras(request: Request) -> None:
    if request.dask and not find_spec("prefect_dask"):
        raise ProfilehouseError(
            '--dask needs the `dask` extra: run `pip install ".[dask]"` in the checkout.'
        )


def _server_for(request: Request, orchestrate: bool, stack: ExitStack) -> Server | None:
    if not orchestrate and (server := configured_server()):
        return server
    if orchestrate or request.dask or has_own_server(request.warehouse):
        return stack.enter_context(own_server(request.warehouse, request.progress.tell))
    return None
