"""Worker processes on this machine.

Not multiprocessing: its workers import the caller's script again, and outlive a killed parent.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from queue import SimpleQueue
from typing import Self

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.imports import batch_reader, claim_process
from profilehouse.pipeline.staging import Batch


class Pool:
    """Call it from up to `size` threads at once. With a size of 0 it reads in this process."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._workers: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes] | None] = SimpleQueue()
        self._is_closed = False
        for _ in range(size):
            self._idle.put(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        for worker in self._workers:
            worker.kill()
        for worker in self._workers:
            worker.wait()

    def read_batch(self, batch: Batch) -> int:
        if not self.size:
            return batch_reader()(batch)
        worker = self._idle.get()
        try:
            if worker is None or worker.poll() is not None:
                worker = self._start_worker()
            return _ask(worker, batch)
        finally:
            self._idle.put(worker)

    def _start_worker(self) -> subprocess.Popen[bytes]:
        if self._is_closed:
            raise ProfilehouseError("The run was stopped.")
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )
        self._workers.append(worker)
        return worker


def _ask(worker: subprocess.Popen[bytes], batch: Batch) -> int:
    assert worker.stdin and worker.stdout
    try:
        pickle.dump(batch, worker.stdin)
        worker.stdin.flush()
        answer: int | Exception = pickle.load(worker.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        worker.kill()
        raise ProfilehouseError(
            f"A worker process ended (status {worker.wait()}), so nothing was published. "
            "If memory ran out, lower --workers or --memory."
        ) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _serve() -> None:
    claim_process()
    gc.disable()  # Each batch collects its own cycles. A full search would walk every cache.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    batches: SimpleQueue[Batch] = SimpleQueue()
    threading.Thread(target=_listen, args=[batches], daemon=True).start()
    while True:
        try:
            answer: int | Exception = batch_reader()(batches.get())
        except (OSError, ProfilehouseError) as error:
            answer = error
        except Exception as error:  # Not every exception survives pickling.
            answer = RuntimeError(f"{type(error).__name__}: {error}")
        pickle.dump(answer, answers)
        answers.flush()


def _listen(batches: SimpleQueue[Batch]) -> None:
    """The pipe closes however the parent ends, and then so does the worker."""
    try:
        while True:
            batches.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
