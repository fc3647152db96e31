"""How the pipeline's steps are run. This way just calls them; Prefect's makes each a task."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, Protocol, TypeVar

from profilehouse.errors import ProfilehouseError, WorkerError, cause_of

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
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        workers: int,
        if_failed: Callable[[Item, str], Result] | None = None,
    ) -> Iterator[Result]:
        """Yields results as they come, in any order. With no workers, works in this process.

        An item that keeps failing ends the map, unless `if_failed` makes a result of the cause.
        """
        if not workers:
            calls = (partial(self.retried, function, partial(function, item)) for item in items)
            return map(partial(result_of, if_failed=if_failed), calls, items)
        from profilehouse.pipeline.pool import Pool

        return self.map_on(Pool(), function, items, workers, if_failed)

    def map_on(
        self,
        pool: AbstractContextManager[Workers],
        function: Callable[[Item], Result],
        items: Sequence[Item],
        at_once: int,
        if_failed: Callable[[Item, str], Result] | None,
    ) -> Iterator[Result]:
        with ThreadPoolExecutor(at_once) as threads, pool as workers:
            calls = (partial(workers.call, function, item) for item in items)
            futures = [threads.submit(copy_context().run, self.retried, function, c) for c in calls]
            item_of = dict(zip(futures, items, strict=True))
            try:
                for future in as_completed(futures):
                    yield result_of(future.result, item_of[future], if_failed)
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


def result_of(
    call: Callable[[], Result], item: Item, if_failed: Callable[[Item, str], Result] | None
) -> Result:
    """Our other errors, such as that of a cluster with no workers, concern the whole run."""
    try:
        return call()
    except Exception as error:
        if if_failed and isinstance(error, WorkerError):
            return if_failed(item, str(error))
        if if_failed and not isinstance(error, ProfilehouseError):
            return if_failed(item, f"Its task ended with {type(error).__name__}: {cause_of(error)}")
        raise
