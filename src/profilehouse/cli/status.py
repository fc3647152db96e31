"""`status`."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import click

from profilehouse.cli.options import duration, warehouse_option
from profilehouse.cli.results import as_json
from profilehouse.cli.terminal import counted, show
from profilehouse.errors import ProfilehouseError


@click.command()
@click.option("--json", "is_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--max-age",
    type=duration,
    metavar="DURATION",
    help="Exit 1 if the last good run is older than this, such as 1h.",
)
@warehouse_option
def status(is_json: bool, max_age: timedelta | None, warehouse: Path) -> None:
    """Show the contents, stale repositories, the last runs and the rejected files."""
    from profilehouse.queries.status import read_status

    found = read_status(warehouse)
    if is_json:
        click.echo(as_json(found, indent=2))
    else:
        _show_status(found)
    if found["error"]:
        raise ProfilehouseError(found["error"])
    age = found["seconds_since_good_run"]
    if max_age is not None and (age is None or age > max_age.total_seconds()):
        since = "There has been no good run"
        if age is not None:
            since = f"The last good run was {timedelta(seconds=round(age))} ago"
        raise ProfilehouseError(f"{since}. Check that the schedule is running.")


def _show_status(found: dict[str, Any]) -> None:
    if not found["error"]:
        _show_contents(found)
    _show_repositories(found["repositories"])
    show("Last runs (UTC)")
    for run in found["runs"]:
        show(f"  {run['finished_at']:%Y-%m-%d %H:%M:%S}  {run['command']:<8} {_outcome(run)}")
    if rejected := found.get("rejected"):
        show("\nRejected")
        for file in rejected:
            show(f"  {file['reason']}")
        if (more := found["files"]["rejected"] - len(rejected)) > 0:
            show(f"  ...and {more:,} more. The view `source_files` has them all.")


def _show_contents(found: dict[str, Any]) -> None:
    show(f"{found['warehouse']} ({found['bytes'] / 1e6:,.1f} MB, format {found['format_version']})")
    show(
        f"  {counted(found['contributors'], 'contributor')} from "
        f"{counted(found['captures'], 'capture')}, in "
        f"{counted(found['repos'], 'repository', 'repositories')}"
    )
    if found["first_month"]:
        show(f"  Months from {found['first_month']:%Y-%m} to {found['last_month']:%Y-%m}")
    if any(found["files"].values()):
        show(f"  Files: {', '.join(f'{n:,} {name}' for name, n in found['files'].items())}")
    if waiting := found["possible_duplicates"]:
        show(
            f"  {counted(waiting, 'pair')} of contributors may be one person. See the view "
            "`possible_duplicates`, and join them with `merge`."
        )
    show("")


def _show_repositories(checks: list[dict[str, Any]]) -> None:
    if not checks:
        return
    show("Repositories")
    if good := [check for check in checks if not check["error"]]:
        oldest = _ago(max(check["seconds_stale"] for check in good))
        show(f"  {len(good):,} could be read at the last try, the oldest {oldest} ago")
    for check in (check for check in checks if check["error"]):
        state = "has never been read"
        if check["checked_at"]:
            state = f"is stale: it was last read {_ago(check['seconds_stale'])} ago"
        show(f"  {check['repo'] or check['source']} {state}. {check['source']}: {check['error']}")
    show("")


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(int(seconds // length), unit)
    return counted(int(seconds), "second")


def _outcome(run: dict[str, Any]) -> str:
    if run["outcome"] == "failed":
        return f"failed: {run['message']}"
    if run["outcome"] == "nothing_new":
        return "nothing new"
    return (
        f"published run {run['run_id']}: {counted(run['files'], 'file')}, "
        f"{counted(run['new_contributors'], 'new contributor')}, {run['rejected']:,} rejected"
    )
