"""`repo`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from profilehouse.cli.options import warehouse_option
from profilehouse.cli.show import typed_text
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection


@click.command()
@click.argument("name", type=typed_text)
@warehouse_option
def repo(name: str, warehouse: Path) -> None:
    """Show whom a repository rests on, who knows its parts, and its risks.

    NAME is owner/name, or just the name.
    """
    from profilehouse.cli.repo_text import show_repo
    from profilehouse.queries.repo_profile import repo_profiles
    from profilehouse.queries.search import open_for_answers

    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "repo_risk") as connection:
        (profile,) = repo_profiles(connection, [_the_one(connection, name)]).values()
    show_repo(profile)


def _the_one(connection: Connection, typed: str) -> int:
    from profilehouse.queries.repo_names import find_repos, near_repos
    from profilehouse.warehouse.connection import column_of

    found = find_repos(connection, typed)
    if len(found) == 1:
        return found[0]
    if found:
        query = "select repo from dim_repo where repo_id in (select unnest(?)) order by repo"
        names = ", ".join(column_of(connection, query, found))
        raise ProfilehouseError(f'"{typed}" could be {names}. Give its owner too.')
    near = near_repos(connection, typed)
    step = (
        f"Nearest: {', '.join(near)}."
        if near
        else 'List them with `profilehouse sql "from repos"`.'
    )
    raise ProfilehouseError(f'No repository is called "{typed}". {step}')
