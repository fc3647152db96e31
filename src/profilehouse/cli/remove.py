"""`remove`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import wait_option, warehouse_option
from profilehouse.cli.run import change_warehouse
from profilehouse.cli.terminal import counted, show
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.git.reading import READING_FOLDER

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection
    from profilehouse.warehouse.removal import RepoFootprint


@click.command()
@click.argument("repo")
@click.option("--yes", is_flag=True, help="Do not ask.")
@warehouse_option
@wait_option
def remove(repo: str, yes: bool, warehouse: Path, **options: Any) -> None:
    """Take a repository out, with its readings and our clone of it.

    REPO is its name, or the address or path that it was read from.
    """
    from profilehouse.pipeline.git.removing import delete_own_files
    from profilehouse.queries.repo_names import find_read_repo
    from profilehouse.warehouse.connection import open_read_only
    from profilehouse.warehouse.outputs import known_outputs
    from profilehouse.warehouse.readings import kept_readings
    from profilehouse.warehouse.removal import remove_repository, repo_footprint

    upgrade_if_old(warehouse)
    with open_read_only(warehouse) as connection:
        footprint = repo_footprint(connection, find_read_repo(connection, warehouse, repo))
    if not yes:
        show(f"Removing {footprint.repo} takes out {_contents(footprint)}.")
        if not sys.stdin.isatty():
            raise ProfilehouseError("Nothing was removed. Add --yes to go ahead.")
        click.confirm("Remove it?", abort=True, err=True)

    def decide(draft: Connection) -> None:
        remove_repository(draft, footprint.repo, footprint.repo_keys)
        delete_own_files(warehouse, footprint.repo, footprint.repo_keys, kept_readings(draft))

    change_warehouse("remove", warehouse, decide=decide, **options)
    show(f"Removed {footprint.repo}: {_contents(footprint)}.")
    show("A run that names it again reads it again, so take it out of your lists and schedules.")
    if footprint.is_on_pages:
        show("Profile pages also name it, and are kept as they are.")
    for kind, place in known_outputs(warehouse):
        if kind != READING_FOLDER:
            show(f"The {kind} in {place} has it until it is written again.")


def _contents(footprint: RepoFootprint) -> str:
    people = counted(footprint.people, "person", "people")
    return f"{counted(footprint.commits, 'commit')}, and {people} known from nowhere else"
