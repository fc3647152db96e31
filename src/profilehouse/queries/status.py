"""What is in the warehouse, and how its last runs went."""

from datetime import datetime
from pathlib import Path
from typing import Any

from profilehouse.errors import ProfilehouseError
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection, open_read_only, records_of
from profilehouse.warehouse.format import read_settings
from profilehouse.warehouse.repo_checks import read_checks
from profilehouse.warehouse.runs import STATUSES, Entry, read_log

SHOWN_RUNS = 10
SHOWN_REJECTIONS = 20
_LOADS = ("run", "demo")  # A merge or a rebuild does not make the data any fresher.


def read_status(warehouse: Path) -> dict[str, Any]:
    """Where runs have failed and the warehouse cannot be read, the cause is under `error`."""
    logged = [entry | _times(entry) for entry in read_log(warehouse)]
    status: dict[str, Any] = {"warehouse": str(warehouse), "error": None}
    published: list[Entry] = []
    try:
        with open_read_only(warehouse) as connection:
            status |= _contents(connection) | {"bytes": warehouse.stat().st_size}
            published = records_of(connection, "select *, 'published' as outcome from runs")
    except ProfilehouseError as error:
        if not logged:
            raise
        status["error"] = str(error)
    return status | _runs(published, logged) | {"repositories": read_checks(warehouse)}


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
    return {
        "format_version": int(read_settings(connection)["format_version"]),
        **records_of(connection, counts)[0],
        "files": {status: files.get(status, 0) for status in STATUSES},
        "rejected": records_of(connection, rejections, SHOWN_REJECTIONS),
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
