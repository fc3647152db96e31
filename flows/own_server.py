"""The warehouse's own Prefect server, which runs for as long as any process uses it.

Users share one lock, and the server holds another. The system frees both, even after SIGKILL.
"""

import fcntl
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.settings import NO_USAGE_REPORTS, Server
from profilehouse.warehouse.location import beside

HOST = "127.0.0.1"
ANY_PORT = 0
USERS_LOCK = "users.lock"
_SERVER_LOCK = "server.lock"
_START_LOCK = "start.lock"  # Held for a moment, to arrive or to leave.
_SECONDS_TO_START = 300
_SETTINGS = {
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    "PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED": "events,flow_runs",
    "PREFECT_SERVER_SERVICES_DB_VACUUM_RETENTION_PERIOD": "P30D",
}

Tell = Callable[[str], None]


def has_own_server(warehouse: Path) -> bool:
    with suppress(OSError):
        return _is_locked(beside(warehouse, "prefect") / _SERVER_LOCK)
    return False


@contextmanager
def own_server(warehouse: Path, tell: Tell, ui_ports: Sequence[int] = ()) -> Iterator[Server]:
    """Shares the server that is up, or else starts it.

    With `ui_ports` it starts a new one, with Prefect's UI, on the first of them that is free.
    """
    folder = beside(warehouse, "prefect")
    with ExitStack() as cleanup:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if ui_ports and has_own_server(warehouse):
                tell("Waiting for the Prefect server of an earlier run to end.")
                locked(folder / _SERVER_LOCK).close()
            with locked(folder / _START_LOCK):
                use = locked(folder / USERS_LOCK, fcntl.LOCK_SH)
            cleanup.callback(_wait_for_end, folder)
            cleanup.enter_context(use)
            server = ensure_running(folder, tell, ui_ports)
        except OSError as error:
            raise ProfilehouseError(
                f"Cannot keep Prefect's state in {folder}: {error.strerror}. "
                "Check the disk's free space and permissions."
            ) from None
        yield server


def ensure_running(folder: Path, tell: Tell, ui_ports: Sequence[int]) -> Server:
    with locked(folder / _START_LOCK):
        if not _is_locked(folder / _SERVER_LOCK):
            with _listener(ui_ports or [ANY_PORT]) as listener:
                tell("Starting a Prefect server...")
                _start(folder, listener, has_ui=bool(ui_ports))
        port = int((folder / "port").read_text())
    _wait_for_answer(folder, port)
    return Server(f"http://{HOST}:{port}/api", folder=folder)


def _listener(ports: Sequence[int]) -> socket.socket:
    """Requests queue up at this socket while the server starts."""
    for port in ports:
        with suppress(OSError):
            return socket.create_server((HOST, port))
    raise ProfilehouseError(
        f"Port {ports[0]} is taken, or not yours to use. Choose another with --port."
    )


def _start(folder: Path, listener: socket.socket, *, has_ui: bool) -> None:
    if not (folder / "created").exists():  # A first start that was cut short left half the tables.
        for file in folder.glob("prefect.db*"):
            file.unlink()
    port = listener.getsockname()[1]
    (folder / "port").write_text(str(port))
    # Settings meant for another server, such as its database, must not reach this one.
    inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith("PREFECT_")}
    own = {
        "PREFECT_HOME": str(folder),
        "PREFECT_UI_API_URL": f"http://{HOST}:{port}/api",
        # By default any web page in the user's browser may start runs.
        "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": f"http://{HOST}:{port},http://localhost:{port}",
        "PREFECT_SERVER_UI_ENABLED": str(has_ui),
        "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(folder / "ui"),
    }
    with locked(folder / _SERVER_LOCK) as lock, (folder / "server.log").open("wb") as log:
        files = listener.fileno(), lock.fileno()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "profilehouse.flows.server_process", *map(str, files)],
            env=inherited | NO_USAGE_REPORTS | _SETTINGS | own,
            cwd=folder,  # Away from the user's .env and prefect.toml.
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=files,
            start_new_session=True,  # Ctrl-C is for its users.
        )
    threading.Thread(target=process.wait, daemon=True).start()


def _wait_for_answer(folder: Path, port: int) -> None:
    from http.client import HTTPConnection, HTTPException

    try:
        with closing(HTTPConnection(HOST, port, timeout=_SECONDS_TO_START)) as connection:
            connection.request("GET", "/api/health")
            connection.getresponse()
    except (OSError, HTTPException):
        raise ProfilehouseError(
            f"The Prefect server did not start; {folder / 'server.log'} says why. If its database "
            f"is damaged, delete {folder}, which holds only the history that Prefect shows."
        ) from None
    (folder / "created").touch()


def _wait_for_end(folder: Path) -> None:
    """The last user waits, so that no process is left when it returns."""
    with suppress(OSError), locked(folder / _START_LOCK):
        if not _is_locked(folder / USERS_LOCK, fcntl.LOCK_EX):
            locked(folder / _SERVER_LOCK).close()


def locked(file: Path, how: int = fcntl.LOCK_EX) -> IO[bytes]:
    """The lock lasts until the file is closed in each process that has it."""
    with ExitStack() as on_failure:
        opened = on_failure.enter_context(file.open("ab"))
        fcntl.flock(opened, how)
        on_failure.pop_all()
        return opened


def _is_locked(file: Path, against: int = fcntl.LOCK_SH) -> bool:
    try:
        locked(file, against | fcntl.LOCK_NB).close()
    except BlockingIOError:
        return True
    return False
