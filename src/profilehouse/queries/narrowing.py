"""Whom a report is of: everybody, or the people that its options choose."""

from collections.abc import Sequence
from dataclasses import dataclass

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.employers import organization_meant
from profilehouse.queries.repo_names import find_repos
from profilehouse.queries.search import find_people, nearest, plain
from profilehouse.queries.stand_ins import seeing_only, with_stored_views
from profilehouse.queries.teams import team_members
from profilehouse.warehouse.connection import Connection

UNKNOWN = "Unknown"

_LABELS = {
    "organization": f"""
        select coalesce(organization, '{UNKNOWN}') as label, contributor_id from contributors
    """,
    "repository": """
        select repo as label, contributor_id, repo_id from contributor_repos
        union select repo, contributor_id, repo_id from repo_people where name is not null
    """,
    "contributor": "select name as label, contributor_id from dim_contributor",
}


@dataclass(frozen=True)
class Narrowing:
    """A person must fit each kind that is given, and any one value of that kind."""

    organizations: tuple[str, ...] = ()
    repos: tuple[str, ...] = ()
    contributors: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scope:
    whole: Connection
    chosen: Connection  # The same views, of the chosen people only.
    labels: dict[str, list[str]]  # What it is narrowed to, by kind.


def scope_of(connection: Connection, narrowing: Narrowing) -> Scope:
    given: dict[str, Sequence[str]] = {
        "organization": [organization_meant(connection, name) for name in narrowing.organizations],
        "repository": narrowing.repos,
        "contributor": narrowing.contributors,
        "team": narrowing.teams,
    }
    fitting = {
        kind: [row for value in values for row in _fitting(connection, kind, value)]
        for kind, values in given.items()
        if values
    }
    if not fitting:
        whole = with_stored_views(connection)
        return Scope(whole, whole, {})
    chosen = set.intersection(*({person for _, person in rows} for rows in fitting.values()))
    if not chosen:
        raise ProfilehouseError(
            f"Nobody fits the {' and the '.join(fitting)} at once. Leave out an option."
        )
    labels = {
        kind: sorted({label for label, person in rows if person in chosen})
        for kind, rows in fitting.items()
    }
    return Scope(with_stored_views(connection), seeing_only(connection, chosen), labels)


def _fitting(connection: Connection, kind: str, value: str) -> list[tuple[str, int]]:
    """Each person whom the value means, with the label that they fit."""
    if kind == "team":
        return [(value, person) for person in team_members(connection, value)]
    rows = connection.execute(_LABELS[kind]).fetchall()
    wanted = plain(value)
    if kind == "contributor":
        ids = set(find_people(connection, value))
        found = [(label, person) for label, person in rows if person in ids]
    elif kind == "repository":
        ids = set(find_repos(connection, value))
        found = [(label, person) for label, person, repo_id in rows if repo_id in ids]
    else:
        found = [(label, person) for label, person in rows if plain(label) == wanted]
    if not found:
        near = nearest(connection, value, f"select label from ({_LABELS[kind]})")
        hint = f"Nearest: {', '.join(near)}." if near else "A whole report lists them all."
        raise ProfilehouseError(f'No {kind} matches "{value}". {hint}')
    if kind == "contributor" and len(found) > 1:
        some = ", ".join(f"{person} ({name})" for name, person in found[:5])
        raise ProfilehouseError(
            f'{len(found):,} people match "{value}". Give an id instead, such as {some}. '
            "`profilehouse show` tells them apart."
        )
    return found
