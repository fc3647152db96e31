"""Points Prefect at one server, and keeps its logging off the terminal."""

import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from uuid import UUID

import httpx
from prefect.client.orchestration import SyncPrefectClient, get_client
from prefect.client.schemas.filters import FlowRunFilter, FlowRunFilterId
from prefect.events.worker import EventsWorker
from prefect.logging.handlers import APILogWorker
from prefect.settings import get_current_settings, temporary_settings

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.server_state import HOST
from profilehouse.flows.servers import Server

_TALKATIVE = (
    *("prefect", "prefect._internal", "EventsWorker", "APILogWorker", "websockets"),
    *("distributed", "distributed.client", "tornado", "asyncio"),
)
_SECONDS_TO_RECORD = 15


@contextmanager
def session_with(server: Server) -> Iterator[SyncPrefectClient]:
    settings: dict[Any, object] = {
        "api.url": server.url,
        "server.ephemeral.enabled": False,
    }
    if server.is_ours:
        # If it dies, Prefect retries each of several requests, and doubles the pause each time.
        settings |= {"api.key": "", "client.max_retries": 2}
        _bypass_proxies()
    with ExitStack() as stack:
        stack.enter_context(temporary_settings(settings))
        for name in _TALKATIVE:
            stack.enter_context(_silenced(logging.getLogger(name)))
        # Otherwise Prefect prints each failure to send a log straight to stderr.
        stack.callback(setattr, logging, "raiseExceptions", logging.raiseExceptions)
        logging.raiseExceptions = False
        _check(server)
        yield stack.enter_context(get_client(sync_client=True))


def _bypass_proxies() -> None:
    hosts = os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")
    if hosts != "*" and HOST not in hosts.split(","):
        os.environ["no_proxy"] = f"{hosts},{HOST}".lstrip(",")


@contextmanager
def _silenced(logger: logging.Logger) -> Iterator[None]:
    """The runs' own loggers are below these, and still write to the server."""
    before = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [logging.NullHandler()], False
    try:
        yield
    finally:
        logger.handlers, logger.propagate = before


def _check(server: Server) -> None:
    """Unlike the health check, this needs the right address and credentials."""
    try:
        with temporary_settings({"client.max_retries": 1}):
            get_client(sync_client=True).read_flows(limit=1)
    except Exception as error:  # What answers may be no Prefect server at all.
        raise unreachable(server, error) from None


def unreachable(server: Server, error: Exception) -> ProfilehouseError:
    step = "Start it, or correct or remove PREFECT_API_URL (`prefect config view` shows its source)"
    if server.is_ours:
        step = "Run again to start a new one"
    return ProfilehouseError(
        f"The Prefect server at {without_secrets(server.url)} cannot be reached: "
        f"{cause_of(error)}. {step}."
    )


def cause_of(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"it answered {error.response.status_code} {error.response.reason_phrase}"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def without_secrets(address: str) -> str:
    return re.sub(r"(?<=://)[^/]*@|\?.*", "", address) if "://" in address else address


def ui_address(server: Server) -> str:
    configured = None if server.is_ours else get_current_settings().ui_url
    return without_secrets(configured or server.url.rstrip("/").removesuffix("/api"))


def send_records(seconds: float = _SECONDS_TO_RECORD) -> None:
    """Task runs and logs are sent from the background, by workers tied to one server."""
    EventsWorker.drain_all(timeout=seconds)
    APILogWorker.drain_all(timeout=seconds)


def wait_until_recorded(client: SyncPrefectClient, flow_run_id: UUID, tasks: int) -> None:
    """The server holds task runs in memory for a moment, and ours may be about to end."""
    own = FlowRunFilter(id=FlowRunFilterId(any_=[flow_run_id]))
    ended = {"state": {"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}}}
    query = {"flow_runs": own.model_dump(mode="json"), "task_runs": ended}
    deadline = time.monotonic() + _SECONDS_TO_RECORD
    while time.monotonic() < deadline:
        if client.request("POST", "/task_runs/count", json=query).json() >= tasks:
            return
        time.sleep(0.1)
