"""Maps batches and repositories over a Dask cluster. The other steps stay with the one writer."""

import asyncio
import secrets
import socket
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Self

from distributed import Worker, WorkerPlugin
from prefect.settings import get_current_settings
from prefect_dask.task_runners import DaskTaskRunner

from profilehouse.flows.caller import Caller
from profilehouse.flows.session import send_records
from profilehouse.flows.settings import turn_off_usage_reports
from profilehouse.flows.tasks import PrefectRunner, original_errors, task_for
from profilehouse.pipeline import cluster_worker
from profilehouse.pipeline.cluster import Cluster, explaining_faults
from profilehouse.pipeline.local_cluster import local_cluster
from profilehouse.pipeline.request import LOCAL_CLUSTER, Request
from profilehouse.pipeline.runner import RETRIES, Item, Result, result_of
from profilehouse.pipeline.staging import Batch

_SECONDS_TO_CONNECT = 10


class DaskRunner(PrefectRunner):
    def __init__(self, caller: Caller, request: Request) -> None:
        assert request.dask
        super().__init__(caller)
        self._request, self._address = request, request.dask
        self._is_local = request.dask == LOCAL_CLUSTER
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release_workers()

    def release_workers(self) -> None:
        with suppress(Exception):  # The cluster may be gone.
            self._cleanup.close()

    def connect(self) -> Request:
        """Gives the request with the cluster's number of workers."""
        progress = self._request.progress
        progress.begin("Starting Dask" if self._is_local else "Connecting to Dask")
        if self._is_local:
            self._address = self._cleanup.enter_context(local_cluster(self._request.worker_count))
        with explaining_faults(self._address):
            self._cleanup.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", module="distributed")
            options = {"timeout": _SECONDS_TO_CONNECT}
            self._task_runner = DaskTaskRunner(address=self._address, client_kwargs=options)
            self._cleanup.enter_context(self._task_runner)
            self._cluster = Cluster(self._task_runner.client, self._address, progress.tell)
            workers = self._cluster.wait_for_workers()
            self._cluster.check_versions()
            self._cluster.check_sources(self._request.sources)
        self.description += f", with {workers} Dask worker{'s' * (workers != 1)}"
        return replace(self._request, workers=self._request.workers or workers)

    def map(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        workers: int,
        if_failed: Callable[[Item, str], Result] | None = None,
    ) -> Iterator[Result]:
        """Only a batch can travel by the staging place. Other items need this machine's disk."""
        with explaining_faults(self._address):
            if items and isinstance(items[0], Batch):
                self._cluster.check_staging(items[0])
            elif not workers or self._request.staging:
                local = min(workers, replace(self._request, workers=None).worker_count)
                yield from super().map(function, items, local, if_failed)
                return
            if self._can_workers_report():
                yield from self._map_tasks(function, items, if_failed)
            else:  # Each task runs here, and waits for its worker.
                at_once = 2 * max(workers, 1)
                yield from self.map_on(self._cluster, function, items, at_once, if_failed)

    def _can_workers_report(self) -> bool:
        """Our own server changes its port, and a lasting worker keeps to the first that it used."""
        url = get_current_settings().api.url
        if not url or self._is_local or (self.caller.server and self.caller.server.is_ours):
            return bool(url) and self._is_local
        return all(self._cluster.ask(cluster_worker.can_reach, url, socket.gethostname()).values())

    def _map_tasks(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        if_failed: Callable[[Item, str], Result] | None,
    ) -> Iterator[Result]:
        """Each worker runs Prefect's tasks, and tells the server itself."""
        client, plugin = self._cluster.client, f"profilehouse-{secrets.token_hex(8)}"
        client.run_on_scheduler(turn_off_usage_reports)
        client.register_plugin(_ReportsToPrefect(), name=plugin)
        self._cleanup.callback(client.unregister_worker_plugin, plugin)
        work = partial(cluster_worker.work, cluster_worker.version(), function)
        tasks = (task_for(function, partial(work, item), RETRIES) for item in items)
        submitted = (self._task_runner.submit(task, {}) for task in tasks)
        futures = {future.wrapped_future: future for future in submitted}
        item_of = dict(zip(futures, items, strict=True))
        for done in self._cluster.as_completed(futures):
            self.caller.task_runs.append(function.__name__)
            yield result_of(original_errors()(futures[done].result), item_of[done], if_failed)


class _ReportsToPrefect(WorkerPlugin):
    """Its import turns off usage reports on each worker, also one that joins in mid-run."""

    async def teardown(self, worker: Worker) -> None:
        await asyncio.to_thread(send_records)
