"""Points Prefect at one server, and keeps its logging off the terminal."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import httpx
import prefect
from packaging.version import Version
from prefect.client.base import ServerType
from prefect.client.orchestration import SyncPrefectClient, get_client
from prefect.events.worker import EventsWorker
from prefect.exceptions import Abort, Pause
from prefect.logging.handlers import APILogWorker
from prefect.settings import temporary_settings

from profilehouse.errors import ProfilehouseError, cause_of
from profilehouse.flows.own_server import HOST
from profilehouse.flows.settings import Server
from profilehouse.secrets import without_secrets

SECONDS_TO_RECORD = 15
_LOGGERS = (
    *("prefect", "prefect._internal", "EventsWorker", "APILogWorker", "websockets"),
    *("distributed", "distributed.client", "tornado", "asyncio"),
)


@contextmanager
def session_with(server: Server, tell: Callable[[str], None]) -> Iterator[SyncPrefectClient]:
    # Prefect doubles its pause at each retry, so by default a lost server costs a minute a request.
    settings: dict[Any, object] = {"api.url": server.url, "client.max_retries": 2}
    if server.is_ours:
        settings["api.key"] = ""
        _bypass_proxies()
    with temporary_settings(settings), quiet_logging(), get_client(sync_client=True) as client:
        try:
            client.read_flows(limit=1)  # Unlike the health check, this needs credentials.
            _warn_if_older(client, tell)
        except Exception as error:  # What answers may be no Prefect server at all.
            raise server_error(server, error) from None
        yield client


def _bypass_proxies() -> None:
    hosts = os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")
    if hosts != "*" and HOST not in hosts.split(","):
        os.environ["no_proxy"] = f"{hosts},{HOST}".lstrip(",")


@contextmanager
def quiet_logging() -> Iterator[None]:
    """The runs' own loggers are below these, and still write to the server."""
    with ExitStack() as stack:

        def set_for_now(owner: object, name: str, value: object) -> None:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

        for logger in map(logging.getLogger, _LOGGERS):
            set_for_now(logger, "handlers", [logging.NullHandler()])
            set_for_now(logger, "propagate", False)
        set_for_now(logging, "raiseExceptions", False)  # Else each unsent log is printed.
        yield


def _warn_if_older(client: SyncPrefectClient, tell: Callable[[str], None]) -> None:
    ours = prefect.__version__
    if theirs := version_if_older(client, ours.rpartition(".")[0]):
        tell(
            f"Warning: the Prefect server is version {theirs}, older than {ours} here, "
            "and may record no task runs. Upgrade the server."
        )


def version_if_older(client: SyncPrefectClient, than: str) -> str | None:
    if client.server_type == ServerType.CLOUD:
        return None
    version = client.api_version()
    return version if Version(version) < Version(than) else None


def server_error(server: Server, error: BaseException) -> ProfilehouseError:
    if isinstance(error, Abort | Pause):
        return ProfilehouseError("The run was stopped in Prefect.")
    what = "cannot be reached"
    step = "Start it, or correct or remove PREFECT_API_URL (`prefect config view` shows its source)"
    # Prefect wraps some refusals in errors of its own.
    answers = [e.response for e in (error, error.__cause__) if isinstance(e, httpx.HTTPStatusError)]
    cause = cause_of(error)
    if answers:
        cause = f"it answered {answers[0].status_code} {answers[0].reason_phrase}"
    if server.is_ours:
        step = f"{server.folder}/server.log may say why"
    elif answers and answers[0].status_code in (401, 403):
        what = "refused a request"
        step = "Check PREFECT_API_KEY or PREFECT_API_AUTH_STRING, and what the account may do"
    message = f"The Prefect server at {server.url} {what}: {cause}. {step}."
    return ProfilehouseError(without_secrets(message))


def send_records(seconds: float = SECONDS_TO_RECORD) -> None:
    """Task runs and logs are sent from the background, by workers tied to one server."""
    EventsWorker.drain_all(timeout=seconds)
    APILogWorker.drain_all(timeout=seconds)
