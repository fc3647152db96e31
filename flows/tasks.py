"""The pipeline's steps as Prefect tasks, each named after its function.

Prefect stores what it sees, and `forget` cannot reach that. So it sees no step's arguments,
result or error: they may hold names, page text or pages' paths.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from prefect import Task, task
from prefect.cache_policies import NO_CACHE

from profilehouse.flows.caller import Caller
from profilehouse.pipeline.runner import RETRIES, Arguments, Result, Runner

SEE_STATUS = "`profilehouse status` has the message."


class WithheldError(Exception):
    """Stands in for an error whose message Prefect must not store."""

    original: Exception


def task_for(step: Callable[..., Any], call: Callable[[], Any], retries: int) -> Task[[], Any]:
    """`call` does the step. Run the task inside `original_errors`."""

    @task(
        name=step.__name__,
        description=step.__doc__,
        retries=retries,
        retry_delay_seconds=1,
        cache_policy=NO_CACHE,
        persist_result=False,
    )
    def run_step() -> Any:
        try:
            return call()
        except Exception as error:
            stand_in = WithheldError(f"{type(error).__name__}. {SEE_STATUS}")
            stand_in.original = error
        raise stand_in  # Out here, so that a traceback does not show the original as its context.

    return run_step


@contextmanager
def original_errors() -> Iterator[None]:
    try:
        yield
    except WithheldError as stand_in:
        raise stand_in.original from stand_in.original.__cause__


class PrefectRunner(Runner):
    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.description = "as a Prefect flow"
        if caller.server:
            self.description += f" {caller.server.place}"

    def __call__(
        self, step: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return self._run(step, partial(step, *args, **kwargs), retries=0)

    def retried(self, step: Callable[..., Result], call: Callable[[], Result]) -> Result:
        return self._run(step, call, RETRIES)

    def _run(self, step: Callable[..., Any], call: Callable[[], Result], retries: int) -> Result:
        results: list[Result] = []  # Prefect would walk through a result that it was given.
        self.caller.task_runs.append(step.__name__)
        with original_errors():
            task_for(step, lambda: results.append(call()), retries)()
        return results[0]
