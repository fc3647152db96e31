"""Whom a report is of: everybody, or the people that its options choose."""

import difflib
import json
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.format import read_settings

UNKNOWN = "Unknown"

# Each gives a name that the user may type, a label to show for it, and a person whom it means.
_ORGANIZATIONS = f"""
    select coalesce(organization, '{UNKNOWN}') as key, key, contributor_id from contributors
"""
_REPOS = "select repo, repo, contributor_id from contributor_repos"
_CONTRIBUTORS = """
    select name, name, contributor_id from dim_contributor
    union all
    select alias_id::varchar, name, contributor_id from contributor_aliases
"""


@dataclass(frozen=True)
class Narrowing:
    """A person must fit each kind that is given, and any one value of that kind."""

    organizations: tuple[str, ...] = ()
    repos: tuple[str, ...] = ()
    contributors: tuple[str, ...] = ()


def narrow(connection: Connection, narrowing: Narrowing) -> dict[str, list[str]]:
    """From here on, the connection's views see only the chosen people. Gives labels by kind."""
    organizations = tuple(name.removeprefix("@") for name in narrowing.organizations)
    fitting = {
        kind: _people_fitting(connection, kind, query, values)
        for kind, query, values in (
            ("organization", _ORGANIZATIONS, organizations),
            ("repository", _REPOS, narrowing.repos),
            ("contributor", _CONTRIBUTORS, narrowing.contributors),
        )
        if values
    }
    if fitting:
        chosen = set.intersection(*(set(people) for people in fitting.values()))
        if not chosen:
            raise ProfilehouseError(
                f"Nobody fits the {' and the '.join(fitting)} at once. Leave out an option."
            )
        _shadow_views(connection, chosen)
    return {kind: sorted({people[person] for person in chosen}) for kind, people in fitting.items()}


def _shadow_views(connection: Connection, chosen: set[int]) -> None:
    """Temporary names come first, so each view's own SQL now reads the smaller table."""
    connection.execute(
        "create temp table dim_contributor as "
        "from dim_contributor where contributor_id in (select unnest(?))",
        [sorted(chosen)],
    )
    query = """
        select sql from duckdb_views()
        where database_name = current_database() and schema_name = 'main'
            and view_name in (select unnest(?))
    """
    for view in column_of(connection, query, json.loads(read_settings(connection)["relations"])):
        connection.execute(view.replace("CREATE VIEW", "CREATE TEMP VIEW", 1))


def _people_fitting(
    connection: Connection, kind: str, query: str, values: tuple[str, ...]
) -> dict[int, str]:
    known: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for key, label, contributor_id in connection.execute(query).fetchall():
        known[folded(key)][contributor_id] = label
    people: dict[int, str] = {}
    for value in values:
        people |= _people_meant(kind, value, known)
    return people


def _people_meant(kind: str, value: str, known: dict[str, dict[int, str]]) -> dict[int, str]:
    people = known.get(folded(value))
    if not people:
        raise ProfilehouseError(f"There is no {kind} {value!r}. {_hint(kind, value, known)}")
    if kind == "contributor" and len(people) > 1:
        ids = ", ".join(map(str, sorted(people)[:10])) + (", ..." if len(people) > 10 else "")
        raise ProfilehouseError(
            f"{len(people):,} people are called {value!r}. Give an id instead: {ids}. "
            "`profilehouse show ID` tells them apart."
        )
    return people


def _hint(kind: str, value: str, known: dict[str, dict[int, str]]) -> str:
    key = folded(value)
    names = [name for name in sorted(known) if not name.isdigit()]
    near = [name for name in names if key and key in name] or difflib.get_close_matches(key, names)
    if near:
        labels = (repr(next(iter(known[name].values()))) for name in near[:3])
        return f"Did you mean {' or '.join(labels)}?"
    view = "repos" if kind == "repository" else f"{kind}s"
    return f'`profilehouse sql "from {view}"` lists them.'


def folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
