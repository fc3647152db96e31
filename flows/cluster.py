"""Reaches a Dask cluster, and checks that it can do the work."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from profilehouse.errors import ProfilehouseError
from profilehouse.flows import dask_worker
from profilehouse.flows.children import child_running
from profilehouse.flows.prefect_session import cause_of
from profilehouse.pipeline.staging import Batch
from profilehouse.sources.files.paths import is_address

SECONDS_FOR_A_WORKER = 60
_CHECKED_SOURCES = 100


@contextmanager
def local_cluster(workers: int) -> Iterator[str]:
    """Gives its scheduler's address."""
    options = {"env": os.environ | {"POLARS_MAX_THREADS": "1"}, "stderr": subprocess.DEVNULL}
    with (
        TemporaryDirectory(prefix="profilehouse-", ignore_cleanup_errors=True) as scratch,
        child_running("profilehouse.flows.local_cluster", workers, scratch, **options) as child,
    ):
        assert child.stdout
        if not (address := child.stdout.readline().decode().strip()):
            raise ProfilehouseError(
                "The local Dask cluster did not start. Lower --workers, or leave out --dask."
            )
        yield address


class Cluster:
    def __init__(self, client: Any, address: str, tell: Callable[[str], None]) -> None:
        self.client, self._address, self._tell = client, address, tell
        self._deadline: float | None = None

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
                from profilehouse.flows.dask_worker import version

                return f"profilehouse {version()}"
            except ImportError:
                return "no profilehouse that it can use"

        found = {f"worker {name}": answer for name, answer in self.ask_workers(installed).items()}
        found[f"scheduler {self._address}"] = self.client.run_on_scheduler(installed)
        for where, theirs in found.items():
            if theirs != f"profilehouse {dask_worker.version()}":
                raise dask_worker.other_version(where, theirs, dask_worker.version())

    def check_sources(self, sources: Sequence[str]) -> None:
        typed = (source for source in sources[:_CHECKED_SOURCES] if not is_address(source))
        paths = [os.path.abspath(os.path.expanduser(source)) for source in typed]
        present = list(filter(os.path.exists, paths))
        for worker, path in self.ask_workers(dask_worker.first_unseen, present).items():
            if path:
                raise ProfilehouseError(
                    f"The Dask worker {worker} cannot see {path}. Put the pages on a disk that "
                    "every machine mounts at the same path, or in an object store."
                )

    def check_staging(self, batch: Batch) -> None:
        for worker, can_read in self.ask_workers(dask_worker.can_read_orders, batch).items():
            if not can_read:
                raise ProfilehouseError(
                    f"The Dask worker {worker} cannot read {batch.staging.address}. Give --staging "
                    "a shared folder or an s3:// address that every worker may read and write."
                )

    def ask_workers(self, question: Callable[..., Any], *arguments: object) -> dict[str, Any]:
        """A worker that has just died is left out."""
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
