"""The record of runs: those that published in the warehouse, and the others in a log beside it."""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from profilehouse.secrets import without_secrets
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.outputs import rewrite_outputs

STATUSES = ("loaded", "partial", "duplicate", "rejected", "forgotten")
LOG_ENTRIES = 200

Entry = dict[str, Any]


def last_run_id(connection: Connection) -> int:
    run_id: int = value_of(connection, "select coalesce(max(run_id), 0) from _kept.runs")
    return run_id


def record_run(draft: Connection, run_id: int, command: str, started_at: datetime) -> Entry:
    """Adds the row of `runs`, and gives its counts."""
    query = "select status, count(*) from source_files semi join read_files using (path) group by 1"
    found = dict(draft.execute(query).fetchall())
    counts = {"files": sum(found.values())} | {status: found.get(status, 0) for status in STATUSES}
    counts["new_captures"] = value_of(
        draft, "select count(*) from bridge_contributor_capture where run_id = ?", run_id
    )
    query = """
        select count(*) from (
            select 1 from bridge_contributor_capture group by contributor_id having min(run_id) = ?
        )
    """
    counts["new_contributors"] = value_of(draft, query, run_id)
    row = [run_id, command, started_at, now(), *counts.values()]
    draft.execute(f"insert into _kept.runs values ({', '.join('?' * len(row))})", row)
    return counts


def read_log(warehouse: Path) -> list[Entry]:
    try:
        lines = beside(warehouse, "log").read_bytes().splitlines()
    except OSError:
        return []
    entries = []
    for line in lines:
        with suppress(ValueError):  # A full disk can leave half a line.
            entries.append(_cleared(json.loads(line)))
    return entries


def log_run(
    warehouse: Path, command: str, started_at: datetime, outcome: str, **details: object
) -> None:
    """`outcome` is nothing_new or failed. A log that cannot be written fails no run."""
    times = {"started_at": started_at.isoformat(), "finished_at": now().isoformat()}
    entry = {"command": command, "outcome": outcome} | times | details
    with suppress(OSError):
        with beside(warehouse, "log").open("a") as log:
            log.write(json.dumps(_cleared(entry)) + "\n")
        if len(entries := read_log(warehouse)) > 2 * LOG_ENTRIES:
            older, recent = entries[:-LOG_ENTRIES], entries[-LOG_ENTRIES:]
            last_good = [entry for entry in older if entry["outcome"] != "failed"][-1:]
            rewrite_log(warehouse, last_good + recent)


def clear_secrets(warehouse: Path) -> None:
    """Writes the files beside an older warehouse again, without their passwords and signatures."""
    if entries := read_log(warehouse):
        rewrite_log(warehouse, entries)
    rewrite_outputs(warehouse)


def _cleared(entry: Entry) -> Entry:
    return entry | {"message": without_secrets(entry["message"])} if "message" in entry else entry


def rewrite_log(warehouse: Path, entries: list[Entry]) -> None:
    draft = beside(warehouse, "log.new")
    draft.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    os.replace(draft, beside(warehouse, "log"))
