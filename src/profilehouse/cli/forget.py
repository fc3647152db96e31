"""`forget`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import wait_option, warehouse_option
from profilehouse.cli.run import change_warehouse
from profilehouse.cli.terminal import say, show
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection
    from profilehouse.warehouse.forgetting import Footprint, RawFile

_NOT_REACHED = (
    "Not reached: your own tables in the warehouse, other people's prose that mentions the person, "
    "raw files that gave no text (such as HTML or PDF), and copies elsewhere (backups, git clones, "
    "programs that still have the old file open, and paths that you typed, in Prefect's history)."
)


@click.command()
@click.argument("contributor_id", type=click.IntRange(min=0))
@click.option("--yes", is_flag=True, help="Do not ask. It cannot be undone.")
@click.option(
    "--delete-files", is_flag=True, help="Delete the raw files that hold only this person."
)
@warehouse_option
@wait_option
def forget(
    contributor_id: int, yes: bool, delete_files: bool, warehouse: Path, **options: Any
) -> None:
    """Erase a person, and keep them out of later runs."""
    from profilehouse.warehouse.connection import open_read_only
    from profilehouse.warehouse.forgetting import footprint_of, forget_person

    if not yes:
        with open_read_only(warehouse) as connection:
            _show_footprint(footprint_of(connection, contributor_id))
        if not sys.stdin.isatty():
            raise ProfilehouseError("Nothing was removed. Add --yes to go ahead.")
        click.confirm("This cannot be undone. Forget them?", abort=True, err=True)

    erased: list[tuple[Footprint, list[str]]] = []

    def decide(draft: Connection) -> None:
        footprint = footprint_of(draft, contributor_id)
        erased.append((footprint, forget_person(draft, warehouse, footprint.person)))

    change_warehouse("forget", warehouse, decide=decide, **options)
    footprint, naming_files = erased[0]
    if yes:
        _show_footprint(footprint)
    show("Forgotten. Their pages will not load again.")
    _show_what_is_left(warehouse, footprint.files, naming_files, delete_files)


def _show_footprint(footprint: Footprint) -> None:
    show(f"Forgetting {footprint.person} removes:")
    for what, rows in footprint.rows.items():
        show(f"  {rows:>5,}  {what}")
    if alike := ", ".join(map(str, footprint.possible_duplicates)):
        show(f"Left, though they may be the same person: {alike}.")


def _show_what_is_left(
    warehouse: Path, files: list[RawFile], naming_files: list[str], delete_files: bool
) -> None:
    from profilehouse.sources.files.deleting import delete_if_unchanged, is_present
    from profilehouse.warehouse.outputs import known_outputs

    own = [file for file in files if not file.holds_others and is_present(file.path)]
    shared = [file.path for file in files if file.holds_others and is_present(file.path)]
    if delete_files:
        causes = {file.path: delete_if_unchanged(file.path, file.stamp) for file in own}
        _show_list("Deleted", [path for path, cause in causes.items() if not cause])
        _show_list("Not deleted", [f"{path}: {cause}" for path, cause in causes.items() if cause])
    else:
        _show_list("Raw files that still hold the person (delete them)", [f.path for f in own])
    _show_list("Archives and crawls that hold the person among others (edit them)", shared)
    _show_list("Other raw files that hold the name", list(filter(is_present, naming_files)))
    _show_list(
        "Exports and reports that may still hold the person (write them again, or delete them)",
        [f"{kind}: {place}" for kind, place in known_outputs(warehouse)],
    )
    say(_NOT_REACHED)


def _show_list(heading: str, lines: list[str]) -> None:
    if lines:
        show("\n  ".join([f"{heading}:", *lines]))
