"""Reads the batches on a Dask cluster. The other steps stay with the one writer."""

import secrets
import socket
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any, Self

from prefect_dask.task_runners import DaskTaskRunner

from profilehouse.errors import ProfilehouseError
from profilehouse.flows import dask_worker
from profilehouse.flows.cluster import Cluster, explaining_faults, local_cluster
from profilehouse.flows.servers import Server
from profilehouse.flows.tasks import PrefectRunner, WithheldError, reading_task
from profilehouse.pipeline.request import LOCAL_CLUSTER, Request
from profilehouse.pipeline.staging import Batch

_SECONDS_TO_CONNECT = 10
_CHECK_SECONDS = 1


class DaskRunner(PrefectRunner):
    def __init__(self, description: str, request: Request, server: Server) -> None:
        assert request.dask
        super().__init__(description)
        self._request, self._server, self._address = request, server, request.dask
        self._is_local = request.dask == LOCAL_CLUSTER
        self._cleanup = ExitStack()
        self._is_stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Exception):  # The cluster may be gone.
            self._cleanup.close()

    def connect(self) -> Request:
        """Gives the request with the cluster's number of workers."""
        progress = self._request.progress
        progress.begin("Starting Dask" if self._is_local else "Connecting to Dask")
        if self._is_local:
            self._address = self._cleanup.enter_context(local_cluster(self._request.worker_count))
        with explaining_faults(self._address):
            self._runner = self._open_runner()
            self._cluster = Cluster(self._runner.client, self._address, progress.tell)
            workers = self._cluster.wait_for_workers()
            self._cluster.check_versions()
            self._cluster.check_sources(self._request.sources)
        self.description += f", with {workers} Dask worker{'s' * (workers != 1)}"
        return replace(self._request, workers=self._request.workers or workers)

    def _open_runner(self) -> DaskTaskRunner:
        self._cleanup.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="distributed")
        options = {"timeout": _SECONDS_TO_CONNECT}
        runner = DaskTaskRunner(address=self._address, client_kwargs=options)
        self._cleanup.enter_context(runner)
        return runner

    def read_batches(self, batches: Sequence[Batch], workers: int) -> Iterator[int]:
        """Lets go of the cluster afterwards, so that the load has the memory of a local one."""
        with self, explaining_faults(self._address):
            self._cluster.check_staging(batches[0])
            if self._can_workers_report():
                yield from self._map_tasks(batches)
            else:
                yield from self.read_side_by_side(batches, self._as_pool(), 2 * max(workers, 1))

    def _can_workers_report(self) -> bool:
        """Our own server changes its port, and a lasting worker keeps to the first that it used."""
        if self._is_local or self._server.is_ours:
            return self._is_local
        question = dask_worker.can_reach, self._server.url, socket.gethostname()
        return all(self._cluster.ask_workers(*question).values())

    def _map_tasks(self, batches: Sequence[Batch]) -> Iterator[int]:
        """Each worker runs Prefect's tasks, and tells the server itself."""
        client, plugin = self._cluster.client, f"profilehouse-{secrets.token_hex(8)}"
        client.register_plugin(dask_worker.ReportsToPrefect(), name=plugin)
        self._cleanup.callback(client.unregister_worker_plugin, plugin)
        task = reading_task(dask_worker.read_as_task)
        common: dict[str, Any] = {"writers_version": dask_worker.version()}
        submitted = (self._runner.submit(task, common | {"batch": batch}) for batch in batches)
        reads = {read.wrapped_future: read for read in submitted}
        for done in self._as_completed(reads):
            self.started.append(task.name)
            try:
                yield reads[done].result()
            except WithheldError as stand_in:
                raise stand_in.original from None

    @contextmanager
    def _as_pool(self) -> Iterator[Self]:
        """Its threads must end before the client closes, or they would wait for it for ever."""
        try:
            yield self
        finally:
            self._is_stopped = True

    def read_batch(self, batch: Batch) -> int:
        """For workers that cannot tell Prefect: the task runs here, and waits for their work."""
        if self._is_stopped:
            raise ProfilehouseError("The run was stopped.")
        work = dask_worker.read_on_worker, batch, dask_worker.version()
        (done,) = self._as_completed([self._cluster.client.submit(*work, pure=False)])
        texts: int = done.result()
        return texts

    def _as_completed(self, futures: Collection[Any]) -> Iterator[Any]:
        """Unlike Dask's own, it notices when no worker is left."""
        done: SimpleQueue[Any] = SimpleQueue()
        for future in futures:
            future.add_done_callback(done.put)
        for _ in futures:
            yield self._next_of(done)

    def _next_of(self, done: SimpleQueue[Any]) -> Any:
        while not self._is_stopped:
            with suppress(Empty):
                return done.get(timeout=_CHECK_SECONDS)
            self._cluster.count_workers()
        raise ProfilehouseError("The run was stopped.")
