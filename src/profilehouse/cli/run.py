"""`run` and `rebuild`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import cluster_options, given, load_options, moment
from profilehouse.cli.terminal import counted, say, show
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.pipeline.request import RunSummary


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--captured-at",
    type=moment,
    metavar="DATE",
    help="When the new files were captured. Pages carry no date.",
)
@click.option("--strict", is_flag=True, help="Exit 1 if any file is rejected.")
@click.option("--orchestrate", is_flag=True, help="Start a Prefect server for this run.")
@cluster_options
@load_options
def run(paths: tuple[str, ...], strict: bool, orchestrate: bool, **options: Any) -> None:
    """Load files, folders and archives (default: data/raw)."""
    from profilehouse.pipeline.request import DEFAULT_INBOX
    from profilehouse.pipeline.steps import ALL_REJECTED

    summary = run_with_progress(orchestrate, sources=paths or (DEFAULT_INBOX,), **options)
    show_summary(summary)
    if summary.is_all_rejected:
        raise ProfilehouseError(ALL_REJECTED)
    if strict and summary.has_rejections:
        raise ProfilehouseError(
            "Files were rejected, and --strict is set. See `profilehouse status`."
        )


@click.command()
@load_options
def rebuild(warehouse: Path, **options: Any) -> None:
    """Derive everything again from the kept inputs."""
    summary = change_warehouse("rebuild", warehouse, **options)
    show(f"Rebuilt {warehouse}: {counted(summary.contributors, 'contributor')}.")


def run_with_progress(orchestrate: bool, **fields: Any) -> RunSummary:
    from profilehouse.cli.progress import shown_progress
    from profilehouse.flows.launch import launch
    from profilehouse.pipeline.request import Request

    with shown_progress() as progress:
        return launch(Request(progress=progress, **given(fields)), orchestrate=orchestrate)


def change_warehouse(command: str, warehouse: Path, **fields: Any) -> RunSummary:
    """Runs the pipeline with no new files. Decisions name people, so Prefect is never told."""
    from profilehouse.cli.progress import shown_progress
    from profilehouse.pipeline.request import Request
    from profilehouse.pipeline.runner import Runner
    from profilehouse.pipeline.steps import refresh
    from profilehouse.warehouse.connection import require_warehouse

    require_warehouse(warehouse)
    with shown_progress() as progress:
        request = Request(warehouse, command=command, progress=progress, **given(fields))
        return refresh(request, Runner())


def show_summary(summary: RunSummary) -> None:
    for reason in summary.rejections:
        say(f"Rejected {reason}")
    if (more := summary.rejected - len(summary.rejections)) > 0:
        say(f"...and {more:,} more. The view `source_files` has them all.")

    how = f"in {summary.seconds:.1f} s, {summary.ran}"
    unchanged = f"{summary.unchanged:,} unchanged"
    if summary.unchanged_rejected:
        unchanged += f" ({summary.unchanged_rejected:,} of them rejected earlier)"
    if summary.run_id is None:
        show(f"Nothing new: {unchanged}. Checked {how}.")
        return
    forgotten = f", {summary.forgotten:,} forgotten" if summary.forgotten else ""
    show(f"Run {summary.run_id} finished {how}.")
    show(
        f"  Files      {summary.loaded:,} loaded, {summary.partial:,} partial, "
        f"{summary.duplicate:,} duplicate, {summary.rejected:,} rejected{forgotten}; {unchanged}"
    )
    show(
        f"  New        {counted(summary.new_captures, 'capture')}, "
        f"{counted(summary.new_contributors, 'contributor')}"
    )
    show(f"  Warehouse  {counted(summary.contributors, 'contributor')} in {summary.warehouse}")
