"""The search for experts, from what a user typed."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.queries import experts as search
from profilehouse.queries.employers import organization_meant
from profilehouse.queries.expert import Expert
from profilehouse.queries.repo_names import find_repos, near_repos
from profilehouse.queries.teams import team_members
from profilehouse.queries.terms import resolve_paths, resolve_terms
from profilehouse.warehouse.connection import Connection


class ExpertSearch(NamedTuple):
    asked: list[str]
    found: list[Expert]
    searched: search.Searched
    misses: list[search.Miss]


def search_experts(
    connection: Connection,
    typed_terms: Sequence[str],
    paths: Sequence[str] = (),
    repos: Sequence[str] = (),
    teams: Sequence[str] = (),
    orgs: Sequence[str] = (),
    since: date | None = None,
) -> ExpertSearch:
    if not (typed_terms or paths):
        raise ProfilehouseError("Give a term, such as python, or a path.")
    named = {repo: find_repos(connection, repo) for repo in repos}
    members = [key for team in teams for key in team_members(connection, team)]
    scope = search.Scope(
        repo_ids=[key for keys in named.values() for key in keys] if repos else None,
        organizations=[organization_meant(connection, org) for org in orgs] or None,
        people=members if teams else None,
    )
    terms = resolve_terms(connection, typed_terms)
    place = resolve_paths(connection, paths, scope.repo_ids or None) if paths else None
    found = search.find_experts(connection, terms, scope, place, since)
    searched = search.count_searched(connection, scope)
    misses = [] if found else list(search.misses(connection, terms, scope, place))
    for repo in (repo for repo, keys in named.items() if not keys):
        misses.append(search.Miss("repository", repo, near_repos(connection, repo)))
    asked = [term.label for term in terms] + ([place.typed] if place else [])
    return ExpertSearch(asked, found, searched, misses)
