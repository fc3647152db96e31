"""Whose work, in which repositories, a digest tells of."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.employers import organization_meant
from profilehouse.queries.repo_names import find_repo
from profilehouse.queries.search import nearest, plain
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.quoting import literal


class DigestScope(NamedTuple):
    """An empty list sets no limit."""

    repo_ids: list[int]
    teams: list[str]
    organizations: list[str]

    @property
    def in_repos(self) -> str:
        return f"repo_id in ({', '.join(map(str, self.repo_ids))})" if self.repo_ids else "true"

    def has(self, person: str, day: str) -> str:
        """A condition: on that day, the person was in one of the teams and organizations."""
        conditions = [self.in_repos]
        if self.teams:
            conditions.append(f"""exists (
                from fact_affiliation as place
                where place.contributor_id = {person} and team in ({_listed(self.teams)})
                    and date_trunc('month', {day}) between coalesce(first_month, '-infinity')
                        and coalesce(last_month, 'infinity')
            )""")
        if self.organizations:
            conditions.append(f"""exists (
                from fact_employment as job inner join dim_organization using (organization_id)
                where job.contributor_id = {person}
                    and organization in ({_listed(self.organizations)})
                    and {day} between coalesce(first_day, '-infinity')
                        and coalesce(last_day, 'infinity')
            )""")
        return " and ".join(conditions)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(literal, names))


def scope_of(
    connection: Connection, repos: Sequence[str], teams: Sequence[str], orgs: Sequence[str]
) -> DigestScope:
    known_teams = "select distinct team from fact_affiliation where team is not null"
    known_orgs = "select organization from dim_organization"
    meant = [organization_meant(connection, typed) for typed in orgs]
    return DigestScope(
        sorted({repo_id for typed in repos for repo_id in _matching(connection, typed)}),
        [name for typed in teams for name in _called(connection, "team", typed, known_teams)],
        [
            name
            for typed in meant
            for name in _called(connection, "organization", typed, known_orgs)
        ],
    )


def _matching(connection: Connection, pattern: str) -> list[int]:
    if not set(pattern) & set("*?["):
        return [find_repo(connection, pattern)]
    rows = connection.execute("select repo_id, lower(repo), lower(repo_name) from dim_repo")
    found = [
        repo_id
        for repo_id, *names in rows.fetchall()
        if any(fnmatchcase(name, pattern.lower()) for name in names)
    ]
    if not found:
        raise ProfilehouseError(
            f'No repository matches "{pattern}". List them with `profilehouse sql "from repos"`.'
        )
    return found


def _called(connection: Connection, kind: str, typed: str, names: str) -> list[str]:
    if found := [name for name in column_of(connection, names) if plain(name) == plain(typed)]:
        return found
    near = ", ".join(nearest(connection, typed, names))
    step = f"Nearest: {near}." if near else "Load a list of people with `profilehouse roster FILE`."
    raise ProfilehouseError(f'The warehouse has no {kind} "{typed}". {step}')
