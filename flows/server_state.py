"""The folder of a warehouse's own Prefect server, through which its users find and share it.

The server runs while any process holds a seat. A seat is a lock, so SIGKILL frees it too.
"""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

HOST = "127.0.0.1"
PORT_IS_TAKEN = 73  # The server's exit status.


@dataclass(frozen=True)
class ServerState:
    folder: Path

    @property
    def door(self) -> FileLock:
        """Held to take a seat, to start the server, and by the server as it leaves."""
        return FileLock(self.folder / "door.lock")

    @property
    def running_lock(self) -> Path:
        return self.folder / "server.lock"

    @property
    def port_file(self) -> Path:
        """There while the server answers, and after it was killed."""
        return self.folder / "port"

    @property
    def log(self) -> Path:
        return self.folder / "server.log"

    @property
    def seats(self) -> Path:
        return self.folder / "seats"

    def is_running(self) -> bool:
        return _is_held(self.running_lock)

    def is_up(self) -> bool:
        return self.port_file.exists() and self.is_running()

    def has_users(self) -> bool:
        """Call it behind the door."""
        for seat in self.seats.glob("*"):
            if _is_held(seat):
                return True
            seat.unlink(missing_ok=True)
        return False


def _is_held(file: Path) -> bool:
    try:
        with FileLock(file, blocking=False):
            return False
    except Timeout:
        return True
