"""`run` and `rebuild`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import given, load_options, moment, run_options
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
@run_options
def run(paths: tuple[str, ...], strict: bool, orchestrate: bool, **options: Any) -> None:
    """Load repositories (--git) and pages (default: data/raw)."""
    summary = run_with_progress(orchestrate, sources=paths or None, **options)
    show_summary(summary)
    if summary.failure:
        raise ProfilehouseError(summary.failure)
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
    from profilehouse.pipeline.request import request_for

    with shown_progress() as progress:
        return launch(request_for(progress=progress, **fields), orchestrate=orchestrate)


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
    repos = summary.repos + summary.unchanged_repos + len(summary.repo_errors)
    has_files = summary.files + summary.unchanged > 0 or not repos
    if summary.run_id is None:
        same_repos = counted(summary.unchanged_repos, "repository", "repositories")
        parts = [unchanged] * has_files + [f"{same_repos} with no new commit"] * bool(repos)
        show(f"Nothing new: {'; '.join(parts)}. Checked {how}.")
    else:
        show(f"Run {summary.run_id} finished {how}.")
        if has_files:
            show(f"  Files      {_file_counts(summary)}; {unchanged}")
        if repos:
            failed = f", {len(summary.repo_errors):,} failed" * bool(summary.repo_errors)
            show(
                f"  Repos      {summary.repos:,} read{failed}; {summary.unchanged_repos:,} unchanged"
            )
        new = [counted(summary.new_captures, "capture")] * has_files
        new += [counted(summary.new_commits, "commit")] * bool(repos)
        show(f"  New        {', '.join([*new, counted(summary.new_contributors, 'contributor')])}")
        show(f"  Warehouse  {counted(summary.contributors, 'contributor')} in {summary.warehouse}")
    for output, place in summary.outputs.items():
        show(f"  {output.title():<9}  {place}")


def _file_counts(summary: RunSummary) -> str:
    forgotten = f", {summary.forgotten:,} forgotten" if summary.forgotten else ""
    return (
        f"{summary.loaded:,} loaded, {summary.partial:,} partial, "
        f"{summary.duplicate:,} duplicate, {summary.rejected:,} rejected{forgotten}"
    )
