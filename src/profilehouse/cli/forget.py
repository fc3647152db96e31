"""`forget`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import wait_option, warehouse_option
from profilehouse.cli.run import change_warehouse
from profilehouse.cli.terminal import show
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection
    from profilehouse.warehouse.forgetting import Footprint


@click.command()
@click.argument("person")
@click.option("--yes", is_flag=True, help="Do not ask. It cannot be undone.")
@click.option(
    "--delete-files", is_flag=True, help="Delete the raw files that hold only this person."
)
@warehouse_option
@wait_option
def forget(person: str, yes: bool, delete_files: bool, warehouse: Path, **options: Any) -> None:
    """Erase a person, and keep them out of later runs.

    PERSON is an id, a name, a login or an e-mail address.
    """
    from profilehouse.cli.leftovers import delete_pending, show_leftovers, unfinished_deletions
    from profilehouse.warehouse.forgetting import footprint_of, forget_person
    from profilehouse.warehouse.pending_deletions import read_pending, write_pending

    upgrade_if_old(warehouse)
    try:
        contributor_id = _chosen(warehouse, person, yes)
    except ProfilehouseError:
        if not (yes and delete_files and unfinished_deletions(warehouse)):
            raise
        show("Finishing the deletions of an earlier `forget`. Nobody else was forgotten.")
        return delete_pending(warehouse)

    erased: list[tuple[Footprint, list[str]]] = []

    def decide(draft: Connection) -> None:
        footprint = footprint_of(draft, warehouse, contributor_id)
        if delete_files:
            own = {file.path: file.stamp for file in footprint.files if not file.holds_others}
            write_pending(warehouse, read_pending(warehouse) | {contributor_id: own})
        erased.append((footprint, forget_person(draft, warehouse, footprint.person)))

    change_warehouse("forget", warehouse, decide=decide, **options)
    footprint, naming_files = erased[0]
    if yes:
        _show_footprint(footprint)
    show("Forgotten. Their pages will not load again, and their commits are nobody's.")
    return show_leftovers(warehouse, footprint.files, naming_files, delete_files)


def _chosen(warehouse: Path, typed: str, yes: bool) -> int:
    from profilehouse.queries.search import find_one, plain
    from profilehouse.warehouse.connection import column_of, open_read_only
    from profilehouse.warehouse.forgetting import footprint_of

    former = "select contributor_id from former_contributors where contributor_id::varchar = ?"
    with open_read_only(warehouse) as connection:
        (contributor_id,) = column_of(connection, former, typed) or [find_one(connection, typed)]
        footprint = footprint_of(connection, warehouse, contributor_id)
    name, words = plain(footprint.person.name), plain(typed).split()
    is_part = name != plain(typed) and not typed.isdecimal() and all(w in name for w in words)
    if yes and is_part:
        raise ProfilehouseError(
            f"{typed} is only part of the name of {footprint.person}. Nothing was removed. With "
            "--yes, give the whole name or the id."
        )
    if not yes:
        _show_footprint(footprint)
        if not sys.stdin.isatty():
            raise ProfilehouseError("Nothing was removed. Add --yes to go ahead.")
        click.confirm("This cannot be undone. Forget them?", abort=True, err=True)
    return int(contributor_id)


def _show_footprint(footprint: Footprint) -> None:
    show(f"Forgetting {footprint.person} removes:")
    for what, rows in footprint.rows.items():
        show(f"  {rows:>5,}  {what}")
    if alike := ", ".join(footprint.possible_duplicates):
        show(f"Left, though they may be the same person: {alike}.")
