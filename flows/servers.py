"""Finds a Prefect server, or starts the warehouse's own. Prefect itself is not imported here."""

import os
import secrets
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.children import Child, start_module
from profilehouse.flows.prefect_settings import NO_USAGE_REPORTS
from profilehouse.flows.server_state import HOST, PORT_IS_TAKEN, ServerState
from profilehouse.warehouse.location import beside

ANY_PORT = 0
_SECONDS_TO_START = 300
_POLL_SECONDS = 0.1
_SETTINGS = {
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    "PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED": "events,flow_runs",
    "PREFECT_SERVER_SERVICES_DB_VACUUM_RETENTION_PERIOD": "P30D",
}

Tell = Callable[[str], None]


@dataclass(frozen=True)
class Server:
    url: str  # Of its API.
    is_ours: bool = False


def state_of(warehouse: Path) -> ServerState:
    return ServerState(beside(warehouse, "prefect"))


def is_our_server_up(warehouse: Path) -> bool:
    with suppress(OSError):
        return state_of(warehouse).is_up()
    return False


@contextmanager
def our_server(warehouse: Path, tell: Tell, ui_ports: Sequence[int] = ()) -> Iterator[Server]:
    """Shares the server that is up, or else starts it.

    With `ui_ports` it starts a new one, with Prefect's UI, on the first of them that is free.
    """
    state = state_of(warehouse)
    with ExitStack() as cleanup:
        try:
            state.seats.mkdir(parents=True, exist_ok=True)
            if ui_ports:
                _wait_for_earlier_server(state, tell)
            port = _take_seat(state, tell, ui_ports, cleanup)
        except OSError as error:
            raise ProfilehouseError(
                f"Cannot keep Prefect's state in {state.folder}: {error.strerror}. "
                "Check the disk's free space and permissions."
            ) from None
        yield Server(f"http://{HOST}:{port}/api", is_ours=True)


def _wait_for_earlier_server(state: ServerState, tell: Tell) -> None:
    if state.is_running():
        tell("Waiting for the Prefect server of an earlier run to end.")
        with FileLock(state.running_lock):
            pass


def _take_seat(state: ServerState, tell: Tell, ui_ports: Sequence[int], cleanup: ExitStack) -> int:
    """Gives the server's port, once it answers."""
    started: list[Child] = []
    with state.door:
        cleanup.callback(_see_off, state, started)
        cleanup.enter_context(FileLock(state.seats / secrets.token_hex(8)))
        deadline = time.monotonic() + _SECONDS_TO_START
        while not state.is_up():
            if not started and not state.is_running():
                tell("Starting a Prefect server...")
                started.append(_start(state, ui_ports))
            status = started[0].poll() if started else None
            if status is not None or time.monotonic() > deadline:
                raise _failure_to_start(state, status, ui_ports)
            time.sleep(_POLL_SECONDS)
        return int(state.port_file.read_text())


def _start(state: ServerState, ui_ports: Sequence[int]) -> Child:
    state.port_file.unlink(missing_ok=True)
    with state.log.open("wb") as log:
        return start_module(
            "profilehouse.flows.server_process",
            state.folder,
            *(ui_ports or [ANY_PORT]),
            env=_environment(state, has_ui=bool(ui_ports)),
            cwd=state.folder,  # Away from the user's .env and prefect.toml.
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )


def _environment(state: ServerState, *, has_ui: bool) -> dict[str, str]:
    """Settings meant for another server, such as its database, must not reach this one."""
    inherited = {name: value for name, value in os.environ.items() if not _is_prefects(name)}
    own = {
        "PREFECT_HOME": str(state.folder),
        "PREFECT_SERVER_UI_ENABLED": str(has_ui),
        "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(state.folder / "ui"),
    }
    return inherited | NO_USAGE_REPORTS | _SETTINGS | own


def _is_prefects(name: str) -> bool:
    return name.upper().startswith("PREFECT_")


def _failure_to_start(
    state: ServerState, status: int | None, ports: Sequence[int]
) -> ProfilehouseError:
    if status == PORT_IS_TAKEN and ports:
        return ProfilehouseError(
            f"Port {ports[0]} is taken, or not yours to use. Choose another with --port."
        )
    return ProfilehouseError(
        f"The Prefect server did not start; {state.log} says why. If its database is damaged, "
        f"delete {state.folder}, which holds only the history that Prefect shows."
    )


def _see_off(state: ServerState, started: list[Child]) -> None:
    """The last user waits for the server's end, so that no process is left when it returns."""
    with state.door:
        if state.has_users():
            return
    with suppress(TimeoutError, subprocess.TimeoutExpired):
        for process in started:
            process.wait(5)
        with FileLock(state.running_lock, timeout=5):
            pass
