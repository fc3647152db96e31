"""The report: a static site that works from disk."""

from collections.abc import Iterator
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.search import open_for_answers
from profilehouse.reporting.assets import assets
from profilehouse.reporting.attention import attention_of, attention_pages
from profilehouse.reporting.folder import Written, write_site
from profilehouse.reporting.groups import organization_pages, team_pages
from profilehouse.reporting.overview import overview_pages
from profilehouse.reporting.people import people_pages
from profilehouse.reporting.quality import quality_page
from profilehouse.reporting.rendering import Renderer
from profilehouse.reporting.repos import repo_pages, repos_of
from profilehouse.reporting.scope import Narrowing, Scope, scope_of
from profilehouse.reporting.search_index import search_index
from profilehouse.reporting.teams import teams_of
from profilehouse.warehouse.outputs import remember_output


def write_report(warehouse: Path, folder: Path, narrowing: Narrowing) -> Written:
    """`folder` is absolute. Whatever fails, an earlier report in it stays readable."""
    with open_for_answers(warehouse, "repo_risk") as connection:
        try:
            scope = scope_of(connection, narrowing)
            remember_output(warehouse, "report", str(folder))
            return write_site(folder, _files(scope))
        except OSError as error:
            raise ProfilehouseError(
                f"Cannot write the report to {folder}: {error}. Name one that you can write to."
            ) from None


def _files(scope: Scope) -> Iterator[tuple[str, bytes]]:
    teams = teams_of(scope.chosen)
    render = Renderer(scope, teams)
    repos = repos_of(scope)
    attention = attention_of(scope, repos)
    yield from assets()
    yield "assets/people-index.js", search_index(scope.chosen, teams)
    yield from map(render, people_pages(scope, teams))
    yield from map(render, repo_pages(scope, repos))
    yield from map(render, organization_pages(scope, attention))
    yield from map(render, team_pages(scope, teams, attention))
    yield from map(render, attention_pages(attention))
    yield render(quality_page(scope.chosen, is_narrowed=bool(scope.labels)))
    yield from map(render, overview_pages(scope.chosen, repos, attention))
