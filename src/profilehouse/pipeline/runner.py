"""How the pipeline's steps are run. This way just calls them; Prefect's makes each a task."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, Protocol, TypeVar

RETRIES = 2  # Of each item of a map.

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers(Protocol):
    def call(self, function: Callable[[Item], Result], item: Item) -> Result: ...


class Runner:
    description = "in process"

    def __call__(
        self, step: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return step(*args, **kwargs)

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], workers: int
    ) -> Iterator[Result]:
        """Yields results as they come, in any order. With no workers, works in this process."""
        if not workers:
            return (self.retried(function, partial(function, item)) for item in items)
        from profilehouse.pipeline.pool import Pool

        return self.map_on(Pool(), function, items, workers)

    def map_on(
        self,
        pool: AbstractContextManager[Workers],
        function: Callable[[Item], Result],
        items: Sequence[Item],
        at_once: int,
    ) -> Iterator[Result]:
        with ThreadPoolExecutor(at_once) as threads, pool as workers:
            calls = (partial(workers.call, function, item) for item in items)
            futures = [threads.submit(copy_context().run, self.retried, function, c) for c in calls]
            try:
                yield from (future.result() for future in as_completed(futures))
            finally:
                threads.shutdown(wait=False, cancel_futures=True)

    def retried(self, step: Callable[..., Result], call: Callable[[], Result]) -> Result:
        """`call` does the step for one item."""
        for _ in range(RETRIES):
            with suppress(Exception):
                return call()
        return call()

    def release_workers(self) -> None:
        """No map is left, and the load can use their memory."""
