"""How the pipeline's steps are run. This way just calls them; Prefect's makes each a task."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from typing import ParamSpec, Protocol, TypeVar

from profilehouse.pipeline.pool import Pool
from profilehouse.pipeline.staging import Batch

READ_RETRIES = 2

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")
Reader = Callable[[Batch], int]


class Workers(Protocol):
    def read_batch(self, batch: Batch) -> int: ...


class Runner:
    description = "in process"

    def __call__(
        self, step: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return step(*args, **kwargs)

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], workers: int
    ) -> Iterator[Result]:
        """Yields each item's result as it is done. With no workers, works here."""
        return map(function, items)

    def read_batches(self, batches: Sequence[Batch], workers: int) -> Iterator[int]:
        """Yields each batch's number of texts as it is done. With no workers, reads them here."""
        if workers:
            return self.read_side_by_side(batches, Pool(workers), workers)
        return (self.read_with_retries(Pool(0).read_batch, batch) for batch in batches)

    def read_side_by_side(
        self, batches: Sequence[Batch], pool: AbstractContextManager[Workers], at_once: int
    ) -> Iterator[int]:
        with ThreadPoolExecutor(at_once) as threads, pool as workers:
            reads = [
                threads.submit(copy_context().run, self.read_with_retries, workers.read_batch, one)
                for one in batches
            ]
            try:
                yield from (read.result() for read in as_completed(reads))
            finally:
                threads.shutdown(wait=False, cancel_futures=True)

    def read_with_retries(self, read: Reader, batch: Batch) -> int:
        for _ in range(READ_RETRIES):
            with suppress(Exception):
                return read(batch)
        return read(batch)
