"""What passes between the flow and whoever started it, without Prefect storing it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field

from prefect import get_run_logger

from profilehouse.errors import ProfilehouseError
from profilehouse.flows.parameters import Parameters, parameters_of, restored
from profilehouse.flows.settings import Server
from profilehouse.pipeline.request import LOCAL_CLUSTER, Progress, Request, RunSummary, request_for

Outcome = RunSummary | Exception

_NOT_PARAMETERS = ("command", "allow_empty", "progress")


@dataclass
class Caller:
    """A script or a Prefect worker, unless one of our commands gives its request and server."""

    finish: Callable[[Outcome], None]
    request: Request | None = None
    server: Server | None = None
    task_runs: list[str] = field(default_factory=list)  # Those that have started.

    def request_for(self, parameters: Parameters) -> Request:
        if not self.request:
            return request_for(**parameters, progress=_LocalLog())
        kept = {name: getattr(self.request, name) for name in _NOT_PARAMETERS}
        request = request_for(**restored(parameters, parameters_of(self.request)), **kept)
        if request.dask not in (None, LOCAL_CLUSTER, self.request.dask):
            # A cluster can run any code here, and our own server has no login.
            raise ProfilehouseError("A run cannot name another cluster. Give `schedule` --dask.")
        return request


CALLER: ContextVar[Caller] = ContextVar("caller")


def current_caller() -> Caller:
    return CALLER.get(Caller(_log_failure))


class _LocalLog(Progress):
    """Messages can name people and pages, so they stay on the console of the run's process."""

    def __init__(self) -> None:
        self._logger = get_run_logger()

    def tell(self, message: str) -> None:
        self._logger.warning("%r", message, extra={"send_to_api": False})


def _log_failure(outcome: Outcome) -> None:
    if failure := outcome.failure if isinstance(outcome, RunSummary) else str(outcome):
        _LocalLog().tell(failure)
