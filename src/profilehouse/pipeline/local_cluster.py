"""The cluster of `--dask local`.

It has a process of its own, or Dask would import the caller's script again in every worker.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.pool import WORKER_ENVIRONMENT, end_with

_HOST = "127.0.0.1"


@contextmanager
def local_cluster(workers: int) -> Iterator[str]:
    """Gives its scheduler's address."""
    with (
        TemporaryDirectory(prefix="profilehouse-", ignore_cleanup_errors=True) as scratch,
        subprocess.Popen(
            [sys.executable, "-m", __name__, str(workers), str(os.getpid())],
            env=os.environ | WORKER_ENVIRONMENT | {"DASK_TEMPORARY_DIRECTORY": scratch},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is ours to handle.
        ) as process,
    ):
        try:
            assert process.stdout
            if not (address := process.stdout.readline().decode().strip()):
                raise ProfilehouseError(
                    "The local Dask cluster did not start. Lower --workers, or leave out --dask."
                )
            yield address
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def _serve(workers: int, parent: int) -> None:
    end_with(parent)  # And Dask's workers end with this process.
    from distributed import LocalCluster

    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers,
        threads_per_worker=1,
        host=_HOST,
        dashboard_address=f"{_HOST}:0",
        worker_dashboard_address=f"{_HOST}:0",
        memory_limit=None,
    )
    print(cluster.scheduler_address, flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
