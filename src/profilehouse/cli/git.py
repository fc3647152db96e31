"""The `git` command: write the readings of local clones."""

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from profilehouse.cli.terminal import counted, say, show
from profilehouse.escaping import visible

if TYPE_CHECKING:
    from profilehouse.sources.git.writing import RepoReading

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command("git")
@click.argument("repos", metavar="REPO...", nargs=-1, required=True)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder for the readings.",
)
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="The first author date to count.")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="The last author date to count.")
@click.option("--warehouse", metavar="FILE", expose_value=False, help="Not used by this command.")
def git(repos: tuple[str, ...], out: Path, since: datetime | None, until: datetime | None) -> None:
    """Read the history of local clones into a folder, for `run` to load."""
    from profilehouse.sources.git.writing import write_readings

    if since and until and since > until:
        raise click.UsageError("--since is after --until.")
    readings = write_readings(
        repos,
        out,
        since=since.date() if since else None,
        until=until.date() if until else None,
        progress=_show_progress if sys.stderr.isatty() else None,
    )
    for reading in readings:
        _report(reading)
    if any(reading.error for reading in readings):
        raise SystemExit(1)


def _report(reading: "RepoReading") -> None:
    for warning in reading.warnings:
        say(f"Warning: {reading.repo}: {warning}")
    if reading.error:
        say(f"Error: {reading.error}")
    if reading.commits:  # Otherwise the error or a warning has said why.
        people = counted(reading.people, "person", "people")
        commits = counted(reading.commits, "commit")
        show(f"{reading.repo}: {people}, {commits} ({reading.new_commits:,} newly read)")


def _show_progress(repo: str, done: int, total: int) -> None:
    line = visible(f"{repo}: reading commit {done:,} of {total:,}")
    click.echo(f"\r{line if done < total else ' ' * len(line)}\r", nl=False, err=True)
