"""One scheduled run, in a process of its own: a crash costs only it, and its memory is freed."""

import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import IO
from uuid import UUID

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.children import Child, child_running, end_with_parent
from profilehouse.flows.servers import Server
from profilehouse.pipeline.request import Progress, Request, RunSummary

Outcome = RunSummary | ProfilehouseError


class ScheduledRun:
    """`outcome` stays None if the process is stopped or killed."""

    def __init__(self, child: Child, progress: Progress) -> None:
        self.outcome: Outcome | None = None
        self.child = child
        self._listener = threading.Thread(target=self._listen, args=[progress], daemon=True)
        self._listener.start()

    def has_ended(self, within_seconds: float) -> bool:
        self._listener.join(within_seconds)
        return not self._listener.is_alive()

    def _listen(self, progress: Progress) -> None:
        assert self.child.stdout
        with suppress(EOFError, ValueError, pickle.UnpicklingError):
            while isinstance(heard := pickle.load(self.child.stdout), str):
                progress.tell(heard)
            self.outcome = heard
        self.child.wait()


@contextmanager
def started(request: Request, server: Server, flow_run_id: UUID) -> Iterator[ScheduledRun]:
    with child_running(__name__) as child:
        assert child.stdin
        with suppress(BrokenPipeError):
            pickle.dump((replace(request, progress=Progress()), server, flow_run_id), child.stdin)
            child.stdin.flush()
        yield ScheduledRun(child, request.progress)


class _Relay(Progress):
    def __init__(self, parent: IO[bytes]) -> None:
        self._parent = parent

    def tell(self, message: str | Outcome) -> None:
        self._parent.write(pickle.dumps(message))
        self._parent.flush()


def _run() -> None:
    signal.signal(signal.SIGTERM, _unwind)
    relay, sys.stdout = _Relay(sys.stdout.buffer), sys.stderr
    request, server, flow_run_id = pickle.load(sys.stdin.buffer)
    end_with_parent()
    start = time.monotonic()
    from profilehouse.flows.flow import run_as_flow

    try:
        summary = run_as_flow(replace(request, progress=relay), server, flow_run_id)
        relay.tell(replace(summary, seconds=time.monotonic() - start))
    except ProfilehouseError as error:
        relay.tell(ProfilehouseError(str(error)))
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception as error:
        relay.tell(ProfilehouseError(f"{type(error).__name__}: {error}"))


def _unwind(number: int, _frame: object) -> None:
    sys.exit(128 + number)


if __name__ == "__main__":
    _run()
