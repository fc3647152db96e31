"""The process that holds the cluster of `--dask local`, and prints its address.

In the caller's process, Dask would import the caller's script again in every worker.
"""

import os
import signal
import sys
import threading

from profilehouse.flows.children import end_with_parent
from profilehouse.flows.server_state import HOST


def _serve(workers: int, scratch: str) -> None:
    end_with_parent()
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))  # Workers end when this process does.
    import dask
    from distributed import LocalCluster

    dask.config.set({"temporary-directory": scratch})
    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers,
        threads_per_worker=1,
        host=HOST,
        dashboard_address=f"{HOST}:0",
        worker_dashboard_address=f"{HOST}:0",
        memory_limit=None,
    )
    print(cluster.scheduler_address, flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2])
