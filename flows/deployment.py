"""A warehouse's deployment on a Prefect server, and the runs that the server schedules for it."""

import re
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.actions import DeploymentScheduleCreate
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun, State
from prefect.client.schemas.responses import FlowRunResponse, SetStateStatus
from prefect.client.schemas.schedules import CronSchedule, IntervalSchedule
from prefect.client.schemas.sorting import FlowRunSort
from prefect.exceptions import ObjectNotFound
from prefect.server.schemas.schedules import CronSchedule as ServersCronSchedule
from prefect.states import Cancelled, Crashed, Pending

from profilehouse import __version__
from profilehouse.errors import ProfilehouseError
from profilehouse.flows.flow import FLOW, shown_sources
from profilehouse.pipeline.request import Request

Timetable = CronSchedule | IntervalSchedule

# Intervals count from here, so that a restart does not put off the next run.
_ANCHOR = datetime(2024, 1, 1, tzinfo=UTC)
_LONGEST_GAP = timedelta(days=8 * 366)  # Between two leap days.


def timetable(every: timedelta | None, cron: str | None, timezone: str) -> Timetable:
    if every:
        return IntervalSchedule(interval=every, anchor_date=_ANCHOR, timezone="UTC")
    try:
        fields = {"cron": cron, "timezone": timezone}
        # A date such as 30 February passes validation, and never comes.
        next(ServersCronSchedule.model_validate(fields)._get_dates_generator(n=1))
        return CronSchedule.model_validate(fields)
    except (ValueError, StopIteration):
        raise ProfilehouseError(
            f"{cron!r} is no cron expression, or its time never comes. Give the minute, hour, day, "
            "month and weekday in quotes: '30 6 * * 1-5' is 06:30 on weekdays."
        ) from None


def deployment_name(warehouse: Path) -> str:
    """Warehouses of one name, in other folders or on other machines, may share a server."""
    place = sha256(socket.gethostname().encode() + bytes(warehouse)).hexdigest()[:8]
    return f"{re.sub('[^A-Za-z0-9_-]+', '-', warehouse.stem)}-{place}"


class Deployment:
    def __init__(self, client: SyncPrefectClient, request: Request, when: Timetable) -> None:
        self._client = client
        self.name = deployment_name(request.warehouse)
        self.id = client.create_deployment(
            client.create_flow(FLOW),
            self.name,
            version=__version__,
            description=f"Served by `profilehouse schedule` on {socket.gethostname()}.",
            schedules=[DeploymentScheduleCreate(schedule=when, active=True)],
            parameters={"sources": shown_sources(request.sources)},
            parameter_openapi_schema=FLOW.parameters.model_dump_for_openapi(),
            paused=False,
        )

    def pause(self) -> None:
        self._client.pause_deployment(self.id)

    def run_now(self) -> None:
        self._client.create_flow_run_from_deployment(self.id)

    def next_time(self) -> datetime | None:
        """Has the server schedule runs now: by itself it takes a minute, and looks 100 days on."""
        if self._client.read_deployment(self.id).paused:
            return None
        now = datetime.now(UTC)
        reach = {"end_time": (now + _LONGEST_GAP).isoformat()}
        own: dict[str, Any] = {"id": self.id}
        self._client.request("POST", "/deployments/{id}/schedule", path_params=own, json=reach)
        coming = self._runs("SCHEDULED", expected_start_time={"after_": now})
        return coming[0].expected_start_time if coming else None

    def claim_due_run(self) -> UUID | None:
        """One run does the work of all that are due, so the others are skipped."""
        now = datetime.now(UTC)
        while len(due := self._due(now)) > 1:
            for missed in due[:-1]:
                self._set(missed.id, Cancelled(name="Skipped", message="A later run replaced it."))
        if not due:
            return None
        status = self._client.set_flow_run_state(due[0].id, Pending()).status
        return due[0].id if status == SetStateStatus.ACCEPT else None

    def _due(self, now: datetime) -> list[FlowRunResponse]:
        """Asking in this way also shows the deployment as ready in Prefect's UI."""
        due = self._client.get_scheduled_flow_runs_for_deployments([self.id], now)
        return sorted(due, key=lambda run: run.next_scheduled_start_time or now)

    def is_cancelled(self, run_id: UUID) -> bool:
        try:
            state = self._client.read_flow_run(run_id).state
        except ObjectNotFound:
            return True
        return bool(state and (state.is_cancelling() or state.is_cancelled()))

    def mark_cancelled(self, run_id: UUID) -> None:
        self._set(run_id, Cancelled())

    def close_abandoned_runs(self) -> None:
        """Call it while no run of ours is going."""
        for run in self._runs("PENDING", "RUNNING", "CANCELLING"):
            self._set(run.id, Crashed(message="Its process ended before it could report."))

    def _set(self, run_id: UUID, state: State[None]) -> None:
        with suppress(ObjectNotFound):
            self._client.set_flow_run_state(run_id, state, force=True)

    def _runs(self, *states: str, **more: object) -> list[FlowRun]:
        own = {"deployment_id": {"any_": [self.id]}, "state": {"type": {"any_": states}}}
        return self._client.read_flow_runs(
            flow_run_filter=FlowRunFilter.model_validate(own | more),
            sort=FlowRunSort.EXPECTED_START_TIME_ASC,
        )
