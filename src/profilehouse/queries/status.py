"""What is in the warehouse, and how its last runs went."""

from datetime import date, datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.employers import EmployerCoverage, employer_coverage
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection, open_read_only, records_of, value_of
from profilehouse.warehouse.format import FORMAT_VERSION, read_settings
from profilehouse.warehouse.repo_checks import read_checks
from profilehouse.warehouse.runs import STATUSES, Entry, read_log

SHOWN_RUNS = 10
SHOWN_REJECTIONS = 20
_LOADS = ("run", "demo")  # A merge or a rebuild does not make the data any fresher.


class Run(BaseModel):
    """The counts are those of the view `runs`. A run that published nothing may have none."""

    command: str
    outcome: Literal["published", "nothing_new", "failed"]
    started_at: datetime
    finished_at: datetime
    message: str | None = None
    run_id: int | None = None
    files: int | None = None
    loaded: int | None = None
    partial: int | None = None
    duplicate: int | None = None
    rejected: int | None = None
    forgotten: int | None = None
    new_captures: int | None = None
    new_contributors: int | None = None


class RepoCheck(BaseModel):
    source: str
    repo: str | None
    checked_at: datetime | None  # The last time that it could be read, if it ever could.
    seconds_stale: float | None
    error: str | None


class Rejection(BaseModel):
    path: str
    reason: str | None


class Status(BaseModel):
    """Where runs have failed and the warehouse cannot be read, `error` says why."""

    warehouse: str
    error: str | None = None
    format_version: int | None = None
    bytes: int = 0
    contributors: int = 0
    captures: int = 0
    repos: int = 0
    possible_duplicates: int = 0
    possible_bots: int = 0
    first_month: date | None = None
    last_month: date | None = None
    files: dict[str, int] = {}  # By status.
    rejected: list[Rejection] = []
    employers: EmployerCoverage | None = None  # None until an older warehouse is upgraded.
    last_good_run_at: datetime | None
    seconds_since_good_run: float | None
    runs: list[Run]
    repositories: list[RepoCheck]


def read_status(warehouse: Path) -> Status:
    logged = [entry | _times(entry) for entry in read_log(warehouse)]
    status: dict[str, Any] = {"warehouse": str(warehouse)}
    published: list[Entry] = []
    try:
        with open_read_only(warehouse) as connection:
            status |= _contents(connection) | {"bytes": warehouse.stat().st_size}
            published = records_of(connection, "select *, 'published' as outcome from runs")
    except ProfilehouseError as error:
        if not logged:
            raise
        status["error"] = str(error)
    status["repositories"] = read_checks(warehouse)
    return Status.model_validate(status | _runs(published, logged))


def _times(entry: Entry) -> Entry:
    return {key: datetime.fromisoformat(entry[key]) for key in ("started_at", "finished_at")}


def _contents(connection: Connection) -> dict[str, Any]:
    counts = """
        select
            (select count(*) from dim_contributor) as contributors,
            (select count(*) from bridge_contributor_capture) as captures,
            (select count(*) from dim_repo) as repos,
            (select count(*) from possible_duplicates) as possible_duplicates,
            (select min(month) from dim_month) as first_month,
            (select max(month) from dim_month) as last_month
    """
    files = dict(
        connection.execute("select status, count(*) from source_files group by 1").fetchall()
    )
    rejections = (
        "select path, reason from source_files where status = 'rejected' order by 1 limit ?"
    )
    version = int(read_settings(connection)["format_version"])
    return {
        "format_version": version,
        **(_from_newer_views(connection) if version == FORMAT_VERSION else {}),
        **records_of(connection, counts)[0],
        "files": {status: files.get(status, 0) for status in STATUSES},
        "rejected": records_of(connection, rejections, SHOWN_REJECTIONS),
    }


def _from_newer_views(connection: Connection) -> dict[str, Any]:
    """A monitor calls `status`, so it reads an older warehouse without upgrading it."""
    return {
        "possible_bots": value_of(connection, "select count(*) from possible_bots"),
        "employers": employer_coverage(connection),
    }


def _runs(published: list[Entry], logged: list[Entry]) -> dict[str, Any]:
    # A run that published only rejections is in both, and the log has the last word.
    in_log = {entry.get("run_id") for entry in logged}
    runs = [run for run in published if run["run_id"] not in in_log] + logged
    runs.sort(key=lambda run: run["finished_at"], reverse=True)
    good = (run for run in runs if run["outcome"] != "failed" and run["command"] in _LOADS)
    last_good = next((run["finished_at"] for run in good), None)
    return {
        "last_good_run_at": last_good,
        "seconds_since_good_run": last_good and (now() - last_good).total_seconds(),
        "runs": runs[:SHOWN_RUNS],
    }
