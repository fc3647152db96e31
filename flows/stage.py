"""How the pipeline's steps are run. This way just calls them; Prefect's makes each a task."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from typing import ParamSpec, TypeVar

from profilehouse.flows.pool import Pool
from profilehouse.flows.staging import Batch

READ_RETRIES = 2

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Stage:
    description = "in process"

    def __call__(
        self, step: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return step(*args, **kwargs)

    def read_batches(self, batches: Sequence[Batch], workers: int) -> Iterator[int]:
        """Yields each batch's number of texts as it is done. With no workers, reads them here."""
        if not workers:
            yield from map(partial(_with_retries, Pool(0)), batches)
            return
        with ThreadPoolExecutor(workers) as threads, Pool(workers) as pool:
            for done in as_completed(threads.submit(_with_retries, pool, b) for b in batches):
                yield done.result()


def _with_retries(pool: Pool, batch: Batch, retries: int = READ_RETRIES) -> int:
    try:
        return pool.read_batch(batch)
    except Exception:
        if not retries:
            raise
        return _with_retries(pool, batch, retries - 1)
