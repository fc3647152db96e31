"""Child processes that end with their parent, however that ends."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

Child = subprocess.Popen[bytes]

_SECONDS_TO_STOP = 15


def start_module(module: str, *arguments: object, **options: Any) -> Child:
    """In a session of its own, so that Ctrl-C reaches the parent alone."""
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    return subprocess.Popen(command, start_new_session=True, **options)


@contextmanager
def child_running(module: str, *arguments: object, **options: Any) -> Iterator[Child]:
    """The module must call `end_with_parent`, which watches the pipe to its input."""
    pipe = subprocess.PIPE
    with start_module(module, *arguments, stdin=pipe, stdout=pipe, **options) as child:
        try:
            yield child
        finally:
            _stop(child)


def _stop(child: Child) -> None:
    import psutil  # Every run imports this module, and few have children.

    if child.poll() is not None:
        return
    descendants = psutil.Process(child.pid).children(recursive=True)
    try:
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_SECONDS_TO_STOP)
    finally:
        child.kill()
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()


def end_with_parent() -> None:
    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
