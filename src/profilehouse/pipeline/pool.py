"""Worker processes on this machine.

From loky, because multiprocessing's workers import the caller's script again.
"""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, Self, TypeVar

from loky import ProcessPoolExecutor

from profilehouse.errors import ProfilehouseError, WorkerError

Item = TypeVar("Item")
Result = TypeVar("Result")

# The cores are shared out already. A safe path keeps the current folder's modules out.
WORKER_ENVIRONMENT = {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}


class Pool:
    """Gives each thread that calls it a process, so that one that dies costs only its own item."""

    def __init__(self) -> None:
        self._executors: dict[int, Any] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def __enter__(self) -> Self:
        # loky's helper processes take no `env`, and would import the current folder's modules.
        self._was_safe = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        return self

    def __exit__(self, *_: object) -> None:
        if not self._was_safe:
            os.environ.pop("PYTHONSAFEPATH", None)
        with self._lock:
            self._is_closed = True
            for executor in self._executors.values():
                executor.shutdown(kill_workers=True)

    def call(self, function: Callable[[Item], Result], item: Item) -> Result:
        thread = threading.get_ident()
        try:
            with self._lock:
                if self._is_closed:
                    raise ProfilehouseError("The run was stopped.")
                if thread not in self._executors:
                    self._executors[thread] = ProcessPoolExecutor(
                        1, initializer=_prepare, initargs=[os.getpid()], env=WORKER_ENVIRONMENT
                    )
                future = self._executors[thread].submit(_work, function, item)
            result: Result = future.result()
        except BrokenExecutor:
            with self._lock:
                del self._executors[thread]
            raise WorkerError(
                "A worker process ended. If memory ran out, lower --workers or --memory."
            ) from None
        return result


def _prepare(parent: int) -> None:
    end_with(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    gc.disable()


def _work(function: Callable[[Item], Result], item: Item) -> Result:
    """Only the item's own cycles are collected. Loky's full search would walk every cache."""
    try:
        return function(item)
    finally:
        gc.collect(0)
        gc.freeze()


def end_with(parent: int) -> None:
    """Ends this process soon after its parent, even one that SIGKILL gave no time to stop it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.3)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
