"""A warehouse's deployment on a Prefect server, and the runs that the server schedules for it."""

import asyncio
import re
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun, State
from prefect.client.schemas.responses import FlowRunResponse
from prefect.client.schemas.sorting import FlowRunSort
from prefect.exceptions import ObjectNotFound
from prefect.schedules import Cron, Interval, Schedule
from prefect.server.schemas.schedules import CronSchedule
from prefect.states import Cancelled, Crashed

from profilehouse.errors import ProfilehouseError

# Intervals count from here, so that a restart does not put off the next run.
_ANCHOR = datetime(2024, 1, 1, tzinfo=UTC)
_LONGEST_GAP = timedelta(days=8 * 366)  # Between two leap days.
_CRON_FIELDS = 5


def schedule_of(every: timedelta | None, cron: str | None, timezone: str) -> Schedule:
    if every:
        return Interval(every, anchor_date=_ANCHOR, timezone="UTC")
    # Prefect reads a sixth field as seconds, which other programs put first.
    if cron and len(cron.split()) <= _CRON_FIELDS:
        with suppress(ValueError):
            times = CronSchedule.model_validate({"cron": cron, "timezone": timezone})
            if asyncio.run(times.get_dates(n=1)):  # 30 February is valid, and never comes.
                return Cron(cron, timezone=timezone)
    raise ProfilehouseError(
        f"{cron!r} is no cron expression of five fields, or its time never comes. Give the minute, "
        "hour, day, month and weekday in quotes: '30 6 * * 1-5' is 06:30 on weekdays."
    )


def deployment_name(warehouse: Path) -> str:
    """Warehouses of one name, in other folders or on other machines, may share a server."""
    place = sha256(socket.gethostname().encode() + bytes(warehouse)).hexdigest()[:8]
    return f"{re.sub('[^A-Za-z0-9_-]+', '-', warehouse.stem)}-{place}"


class Deployment:
    def __init__(self, client: SyncPrefectClient, deployment_id: UUID) -> None:
        self._client, self.id = client, deployment_id

    def is_deleted(self) -> bool:
        """A server gives no runs for a deleted deployment, and no error either."""
        with suppress(ObjectNotFound):
            self._client.read_deployment(self.id)
            return False
        return True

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

    def due_run(self) -> FlowRunResponse | None:
        """Prefect would work through every missed run. Of equal ones, the latest does it all."""
        now = datetime.now(UTC)
        due = self._client.get_scheduled_flow_runs_for_deployments([self.id], now)
        due.sort(key=lambda run: run.next_scheduled_start_time or now)
        kept = []
        for number, run in enumerate(due, 1):
            if any(later.parameters == run.parameters for later in due[number:]):
                self._set(run.id, Cancelled(name="Skipped", message="A later run replaced it."))
            else:
                kept.append(run)
        return kept[0] if kept else None

    def close_abandoned_runs(self) -> None:
        """Call it while no run of ours is going."""
        for run in self._runs("PENDING", "RUNNING"):
            self._set(run.id, Crashed(message="Its process ended before it could report."))
        for run in self._runs("CANCELLING"):
            self._set(run.id, Cancelled())

    def stop(self) -> None:
        """The runner may have ended before it could mark the run that it stopped."""
        for run in self._runs("PENDING", "RUNNING", "CANCELLING"):
            self._set(run.id, Cancelled(message="The schedule was stopped."))
        self._client.pause_deployment(self.id)

    def _set(self, run_id: UUID, state: State[None]) -> None:
        with suppress(ObjectNotFound):
            self._client.set_flow_run_state(run_id, state, force=True)

    def _runs(self, *states: str, **more: object) -> list[FlowRun]:
        own = {"deployment_id": {"any_": [self.id]}, "state": {"type": {"any_": states}}}
        return self._client.read_flow_runs(
            flow_run_filter=FlowRunFilter.model_validate(own | more),
            sort=FlowRunSort.EXPECTED_START_TIME_ASC,
        )
