"""`schedule`."""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import duration, run_options
from profilehouse.cli.run import show_summary
from profilehouse.cli.terminal import say, show
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.pipeline.request import Request, RunSummary


def _interval(text: str) -> timedelta:
    if not timedelta(seconds=1) <= (interval := duration(text)) <= timedelta(days=366):
        raise ValueError("Give from 1s to 366d.")
    return interval


def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo, available_timezones

    if name not in available_timezones():
        raise ValueError(f"{name!r} is no time zone. Name one like Europe/Lisbon or UTC.")
    return ZoneInfo(name)


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--every", type=_interval, metavar="DURATION", help="Run this often, such as 10m.")
@click.option("--cron", metavar="EXPR", help="Run at these times, such as '30 6 * * 1-5'.")
@click.option("--timezone", type=_zone, metavar="TZ", help="The zone of --cron.  [default: UTC]")
@click.option("--now", is_flag=True, help="Also run at once.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="PORT",
    help="For the Prefect server that this starts.  [default: 4200, else a free one]",
)
@run_options
def schedule(
    paths: tuple[str, ...],
    every: timedelta | None,
    cron: str | None,
    timezone: tzinfo | None,
    now: bool,
    port: int | None,
    **options: Any,
) -> None:
    """Load new commits and pages on a schedule, until stopped (default: data/raw)."""
    if (every is None) == (cron is None):
        raise click.UsageError("Give one of --every and --cron, such as --every 10m.")
    if timezone and every:
        raise click.UsageError("--timezone goes with --cron.")
    request = _request(paths, options)
    from profilehouse.flows.deployment import schedule_of
    from profilehouse.flows.schedule import serve

    try:
        when = schedule_of(every, cron, str(timezone or UTC))
    except ProfilehouseError as error:
        raise click.BadParameter(str(error), param_hint="'--cron'") from None
    with suppress(KeyboardInterrupt, SystemExit):  # Ctrl-C and SIGTERM are its ordinary ends.
        serve(request, when, _Log(timezone or UTC), port=port, run_now=now)
    say("Stopped.")


def _request(paths: tuple[str, ...], options: dict[str, Any]) -> Request:
    from profilehouse.pipeline.request import DEFAULT_INBOX, Progress, request_for
    from profilehouse.sources.files.files import find_files

    class MessagesOnly(Progress):
        def tell(self, message: str) -> None:
            say(message)

    if not paths:
        with suppress(OSError):
            Path(DEFAULT_INBOX).mkdir(parents=True, exist_ok=True)
    sources = paths or (DEFAULT_INBOX,)
    find_files(sources)  # A misspelled path is told now, and not at the first run.
    return request_for(sources, allow_empty=True, progress=MessagesOnly(), **options)


class _Log:
    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone

    def serving(self, deployment: str, ui: str) -> None:
        show(f"Serving the deployment profilehouse/{deployment}. Ctrl-C stops it.")
        show(f"Prefect's UI: {ui}")

    def waiting(self, until: datetime | None) -> None:
        show(f"Next run: {self._time(until)}" if until else "The schedule is paused in Prefect.")

    def finished(self, outcome: RunSummary | Exception) -> None:
        show(f"\n{self._time(datetime.now(UTC))}")
        if isinstance(outcome, Exception):
            failure = str(outcome) if isinstance(outcome, ProfilehouseError) else repr(outcome)
        else:
            show_summary(outcome)
            failure = outcome.failure
        if failure:
            say(f"The run failed: {failure}")

    def _time(self, moment: datetime) -> str:
        return f"{moment.astimezone(self._zone):%Y-%m-%d %H:%M:%S %Z}"
