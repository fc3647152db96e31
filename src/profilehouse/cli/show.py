"""`show`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from profilehouse.cli.options import warehouse_option
from profilehouse.cli.terminal import say, show_table
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection

_MOST_CANDIDATES = 25
_CANDIDATES = f"""
    select contributor_id, name, organization, commits, last_month, (
        select array_to_string(list(repo order by repo)[:3], ', ') from contributor_repos as cards
        where cards.contributor_id = chosen.contributor_id
    ) as repos
    from (
        from dim_contributor left join dim_organization using (organization_id)
        where contributor_id in (select unnest(string_split(?, ','))::bigint)
        order by commits desc, contributor_id limit {_MOST_CANDIDATES}
    ) as chosen
    order by commits desc, contributor_id
"""


def typed_text(text: str) -> str:
    if not text.strip():
        raise ValueError("It is empty.")
    # A shell can pass bytes that are not UTF-8, which DuckDB refuses.
    return os.fsencode(text).decode(errors="replace").strip()


@click.command()
@click.argument("words", metavar="NAME_OR_ID", nargs=-1, required=True, type=typed_text)
@warehouse_option
def show(words: tuple[str, ...], warehouse: Path) -> None:
    """Print a person's whole profile.

    Case and accents do not matter, and part of a name will do.
    """
    from profilehouse.cli.profile_text import show_profile
    from profilehouse.queries.profile import profiles_of
    from profilehouse.queries.search import open_for_answers

    with open_for_answers(warehouse, "contributor_activity") as connection:
        (profile,) = profiles_of(connection, [_the_one(connection, " ".join(words))])
    show_profile(profile)


def _the_one(connection: Connection, typed: str) -> int:
    from profilehouse.queries.search import find_people

    found = find_people(connection, typed)
    if not found:
        raise ProfilehouseError(f'Nobody matches "{typed}". {_next_step(connection, typed)}')
    if len(found) > 1:
        cursor = connection.execute(_CANDIDATES, [",".join(map(str, found))])
        show_table([column[0] for column in cursor.description], cursor.fetchall())
        listed = f" (the busiest {_MOST_CANDIDATES} are listed)" * (len(found) > _MOST_CANDIDATES)
        raise ProfilehouseError(
            f'{len(found):,} people match "{typed}"{listed}. Pick one: `profilehouse show ID`.'
        )
    if typed.isdecimal() and typed.lstrip("0") != str(found[0]):
        say(f"{typed} now means contributor {found[0]}.")
    return found[0]


def _next_step(connection: Connection, typed: str) -> str:
    from profilehouse.queries.search import near_names

    if near := near_names(connection, typed):
        return f"Nearest: {', '.join(near)}."
    return 'List everyone with `profilehouse sql "select contributor_id, name from contributors"`.'
