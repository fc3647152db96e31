"""The pipeline's steps as Prefect tasks.

Prefect stores what it sees, and `forget` cannot reach that. So it sees no step's arguments,
result or error: they may hold names, page text or pages' paths.
"""

from collections.abc import Callable
from typing import Any

from prefect import Task, task
from prefect.cache_policies import NO_CACHE

from profilehouse.pipeline.runner import RETRIES, Arguments, Result, Runner

SEE_STATUS = "`profilehouse status` has the message."


class WithheldError(Exception):
    """Stands in for an error whose message Prefect must not store."""

    original: Exception


def withholding(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except Exception as error:
        stand_in = WithheldError(f"{type(error).__name__}. {SEE_STATUS}")
        stand_in.original = error
    raise stand_in  # Out here, so that a traceback does not show the original as its context.


def as_task(function: Callable[..., Result], name: str, **options: Any) -> Task[..., Result]:
    make = task(name=name, cache_policy=NO_CACHE, persist_result=False, **options)
    made: Task[..., Result] = make(function)
    return made


def reading_task(function: Callable[..., int]) -> Task[..., int]:
    return as_task(function, "read_batch", retries=RETRIES, retry_delay_seconds=1)


class PrefectRunner(Runner):
    def __init__(self, description: str) -> None:
        self.description = description
        self.started: list[str] = []

    def __call__(
        self, step: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        results = []

        def run_step() -> None:
            results.append(withholding(lambda: step(*args, **kwargs)))

        self._run(as_task(run_step, step.__name__, retries=0))
        return results[0]

    def retried(self, step: Callable[..., Result], call: Callable[[], Result]) -> Result:
        return self._run(as_task(lambda: withholding(call), step.__name__, retries=RETRIES))

    def _run(self, step: Task[..., Result]) -> Result:
        self.started.append(step.name)
        try:
            result: Result = step()
        except WithheldError as stand_in:
            error = stand_in.original
        else:
            return result
        raise error
