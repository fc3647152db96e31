"""`show`."""

from __future__ import annotations

import os
import re
from calendar import monthrange
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from profilehouse.cli.options import warehouse_option
from profilehouse.cli.terminal import say, show_table
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection

_SPAN = re.compile(r"(\d{4})(?:[- ]?[Qq]([1-4])|-(0?[1-9]|1[0-2])(?:-(0?[1-9]|[123]\d))?)?")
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


def span_of(text: str) -> tuple[date, date]:
    """The first and last day of a year, a quarter, a month or a day."""
    if not (span := _SPAN.fullmatch(text.strip())):
        raise ValueError("Give a day, month, quarter or year: 2026-04-30, 2026-04, 2026-Q2, 2026.")
    year, quarter, month, day = (int(part or 0) for part in span.groups())
    first, last = (3 * quarter - 2, 3 * quarter) if quarter else (month or 1, month or 12)
    return date(year, first, day or 1), date(year, last, day or monthrange(year, last)[1])


@click.command()
@click.argument("words", metavar="PERSON", nargs=-1, required=True, type=typed_text)
@click.option("--all", "is_whole", is_flag=True, help="Print every month, area and repository.")
@click.option(
    "--since", type=span_of, metavar="WHEN", help="From this day, month, quarter or year."
)
@click.option(
    "--until", type=span_of, metavar="WHEN", help="Up to the end of this, such as 2026-Q2."
)
@warehouse_option
def show(
    words: tuple[str, ...],
    is_whole: bool,
    since: tuple[date, date] | None,
    until: tuple[date, date] | None,
    warehouse: Path,
) -> None:
    """Print a person's profile, or what they did in a period.

    PERSON is a name, a login, an e-mail address or an id. Case and accents do not matter, and part
    of a name will do.
    """
    from profilehouse.cli.profile_text import show_period, show_profile
    from profilehouse.queries.git_work import git_work_of
    from profilehouse.queries.period import period_of
    from profilehouse.queries.profile import profiles_of
    from profilehouse.queries.search import open_for_answers

    first, last = since[0] if since else date.min, until[1] if until else date.max
    if first > last:
        raise click.UsageError(f"The period from {first} to {last} is empty. Swap the two.")
    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "area_experts") as connection:
        person = _the_one(connection, " ".join(words))
        (profile,) = profiles_of(connection, [person])
        if since or until:
            show_period(profile, period_of(connection, person, first, last), first, last)
        else:
            show_profile(profile, git_work_of(connection, [person])[person], is_whole=is_whole)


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
