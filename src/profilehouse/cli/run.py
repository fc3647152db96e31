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
    if summary.run_id and summary.contributors:
        from profilehouse.cli.next_steps import show_next_steps

        show_next_steps(summary.warehouse, has_report=bool(options["report"]))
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
    if summary.run_id is None:
        show(f"Nothing new: {_unchanged(summary)}. Checked {how}.")
    else:
        show(f"Run {summary.run_id} finished {how}.")
    lines = _counts(summary) if summary.run_id else {}
    for label, line in (lines | summary.outputs).items():
        show(f"  {label.title():<9}  {line}")


def _counts(summary: RunSummary) -> dict[str, str]:
    lines, new = {}, []
    if summary.files or summary.unchanged or not _has_repos(summary):
        forgotten = f", {summary.forgotten:,} forgotten" * bool(summary.forgotten)
        lines["files"] = (
            f"{summary.loaded:,} loaded, {summary.partial:,} partial, {summary.duplicate:,} "
            f"duplicate, {summary.rejected:,} rejected{forgotten}; {_unchanged_files(summary)}"
        )
        new.append(counted(summary.new_captures, "capture"))
    if _has_repos(summary):
        errors = len(summary.repo_errors) - summary.forge_errors
        failed = f", {errors:,} failed" * bool(errors)
        lines["repos"] = f"{summary.repos:,} read{failed}; {summary.unchanged_repos:,} unchanged"
        new.append(counted(summary.new_commits, "commit"))
    if summary.forge_items is not None:
        read = counted(summary.forge_items, "pull request or issue", "pull requests and issues")
        lines["forge"] = f"{read} read{'; some of it failed' * bool(summary.forge_errors)}"
    lines["new"] = ", ".join([*new, counted(summary.new_contributors, "contributor")])
    lines["warehouse"] = f"{counted(summary.contributors, 'contributor')} in {summary.warehouse}"
    return lines


def _has_repos(summary: RunSummary) -> bool:
    return bool(summary.repos or summary.unchanged_repos or summary.repo_errors)


def _unchanged(summary: RunSummary) -> str:
    if not _has_repos(summary):
        return _unchanged_files(summary)
    repos = f"{counted(summary.unchanged_repos, 'repository', 'repositories')} unchanged"
    return f"{repos}; files: {_unchanged_files(summary)}" if summary.unchanged else repos


def _unchanged_files(summary: RunSummary) -> str:
    rejected = f" ({summary.unchanged_rejected:,} of them rejected earlier)"
    return f"{summary.unchanged:,} unchanged{rejected * bool(summary.unchanged_rejected)}"
