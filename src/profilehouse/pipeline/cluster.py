"""A Dask cluster: checks that it can do the work, and notices when it no longer can."""

import os
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Self

from profilehouse.errors import ProfilehouseError, cause_of
from profilehouse.pipeline import cluster_worker
from profilehouse.pipeline.runner import Item, Result
from profilehouse.pipeline.staging import Batch
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.paths import is_address

SECONDS_FOR_A_WORKER = 60
_CHECKED_SOURCES = 100


class Cluster:
    def __init__(self, client: Any, address: str, tell: Callable[[str], None]) -> None:
        self.client, self._address, self._tell = client, address, tell
        self._deadline: float | None = None
        self._is_stopped = False

    def __enter__(self) -> Self:
        self._is_stopped = False
        return self

    def __exit__(self, *_: object) -> None:
        """Threads in `call` must end before the client closes, or they would wait for ever."""
        self._is_stopped = True

    def call(self, function: Callable[[Item], Result], item: Item) -> Result:
        if self._is_stopped:
            raise ProfilehouseError("The run was stopped.")
        # In a partial, where Dask does not take the item apart.
        work = partial(cluster_worker.work, cluster_worker.version(), function, item)
        (done,) = self.as_completed([self.client.submit(work, pure=False)])
        result: Result = done.result()
        return result

    def as_completed(self, futures: Collection[Any]) -> Iterator[Any]:
        """Unlike Dask's own, it notices when no worker is left."""
        done: SimpleQueue[Any] = SimpleQueue()
        for future in futures:
            future.add_done_callback(done.put)
        for _ in futures:
            yield self._next_of(done)

    def _next_of(self, done: SimpleQueue[Any]) -> Any:
        while not self._is_stopped:
            with suppress(Empty):
                return done.get(timeout=1)
            self.count_workers()
        raise ProfilehouseError("The run was stopped.")

    def wait_for_workers(self) -> int:
        while not (workers := self.count_workers()):
            time.sleep(0.2)
        return workers

    def count_workers(self) -> int:
        """Fails when there has been none for too long. Dask itself would wait for ever."""
        if workers := len(self.client.nthreads()):
            self._deadline = None
        elif (deadline := self._deadline) is None:
            self._deadline = time.monotonic() + SECONDS_FOR_A_WORKER
            self._tell(f"Waiting up to {SECONDS_FOR_A_WORKER} s for a Dask worker.")
        elif time.monotonic() > deadline:
            raise ProfilehouseError(
                f"The Dask cluster at {self._address} has no workers. "
                f"Start some with `dask worker {self._address}`."
            )
        return workers

    def check_versions(self) -> None:
        def installed() -> str:  # Nested, so that it is sent whole and runs where we are missing.
            try:
                from profilehouse.pipeline.cluster_worker import version

                return f"profilehouse {version()}"
            except ImportError:
                return "no profilehouse that it can use"

        found = {f"worker {name}": answer for name, answer in self.ask(installed).items()}
        found[f"scheduler {self._address}"] = self.client.run_on_scheduler(installed)
        for where, theirs in found.items():
            if theirs != f"profilehouse {cluster_worker.version()}":
                raise cluster_worker.other_version(where, theirs, cluster_worker.version())

    def check_sources(self, sources: Sequence[str]) -> None:
        typed = (source for source in sources[:_CHECKED_SOURCES] if not is_address(source))
        paths = [os.path.abspath(os.path.expanduser(source)) for source in typed]
        present = list(filter(os.path.exists, paths))
        for worker, path in self.ask(cluster_worker.first_unseen, present).items():
            if path:
                raise ProfilehouseError(
                    f"The Dask worker {worker} cannot see {path}. Put the pages on a disk that "
                    "every machine mounts at the same path, or in an object store."
                )

    def check_staging(self, batch: Batch) -> None:
        for worker, can_read in self.ask(cluster_worker.can_read_spec, batch).items():
            if not can_read:
                place = without_secrets(batch.staging.address)
                raise ProfilehouseError(
                    f"The Dask worker {worker} cannot read {place}. Give --staging "
                    "a shared folder or an s3:// address that every worker may read and write."
                )

    def ask(self, question: Callable[..., Any], *arguments: object) -> dict[str, Any]:
        """Each worker's answer. One that has just died is left out."""
        answers = self.client.run(question, *arguments, on_error="return")
        for answer in answers.values():
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise answer
        return {name: one for name, one in answers.items() if not isinstance(one, OSError)}


@contextmanager
def explaining_faults(address: str) -> Iterator[None]:
    try:
        yield
    except ProfilehouseError:
        raise
    except Exception as error:  # Dask has many, from sockets to cancelled futures.
        raise ProfilehouseError(
            f"The Dask cluster at {address} cannot be used: {cause_of(error)}. Check the address, "
            "and that its scheduler and workers are running, with the same Python and Dask."
        ) from None
