"""A real Prefect server on this machine, which ends when its last user has gone."""

import gc
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from profilehouse.flows.server_state import HOST, PORT_IS_TAKEN, ServerState

_POLL_SECONDS = 0.1


def _serve(state: ServerState, ports: list[int]) -> None:
    threading.Thread(target=_leave_when_alone, args=[state], daemon=True).start()
    with FileLock(state.running_lock):
        listener = _listen(ports)
        port = listener.getsockname()[1]
        os.environ["PREFECT_UI_API_URL"] = f"http://{HOST}:{port}/api"
        _drop_unfinished_database(state)

        gc.disable()  # Starting makes millions of lasting objects, and searching them is slow.
        import uvicorn
        from prefect.server.api.server import create_app

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                gc.enable()
                if self.started:
                    _announce(state, port)

        Server(uvicorn.Config(create_app(final=True), log_level="warning")).run([listener])


def _listen(ports: list[int]) -> socket.socket:
    for port in ports:
        with suppress(OSError):
            return socket.create_server((HOST, port))
    sys.exit(PORT_IS_TAKEN)


def _drop_unfinished_database(state: ServerState) -> None:
    """A first start that was cut short may have left half of the tables."""
    if not (state.folder / "created").exists():
        for file in state.folder.glob("prefect.db*"):
            file.unlink()


def _announce(state: ServerState, port: int) -> None:
    (state.folder / "created").touch()
    draft = state.port_file.with_suffix(".new")
    draft.write_text(str(port))
    os.replace(draft, state.port_file)


def _leave_when_alone(state: ServerState) -> None:
    """SQLite has kept all that was committed, so there is nothing to wind down."""
    try:
        while True:
            with state.door:
                if not state.has_users():
                    state.port_file.unlink(missing_ok=True)
                    os._exit(0)
            time.sleep(_POLL_SECONDS)
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve(ServerState(Path(sys.argv[1])), [int(port) for port in sys.argv[2:]])
