"""A real Prefect server, which ends when its last user has gone. own_server.py starts it."""

import gc
import os
import socket
import sys
import threading
from pathlib import Path

from profilehouse.flows.own_server import USERS_LOCK, locked


def _serve(listener: int, server_lock: int) -> None:
    threading.Thread(target=_end_when_unused, args=[server_lock], daemon=True).start()
    gc.disable()  # Starting makes millions of lasting objects, and searching them is slow.
    import uvicorn
    from prefect.server.api.server import create_app

    config = uvicorn.Config(create_app(final=True), log_level="warning")
    gc.freeze()
    gc.enable()
    uvicorn.Server(config).run([socket.socket(fileno=listener)])


def _end_when_unused(server_lock: int) -> None:
    """SQLite has kept all that was committed, so there is nothing to wind down."""
    with locked(Path(USERS_LOCK)):
        os.close(server_lock)  # First, so that the next user never takes this server for running.
        os._exit(0)


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
