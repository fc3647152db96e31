"""The report: a static site that works from disk."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.contents import contents_of
from profilehouse.queries.narrowing import Narrowing, Scope, scope_of
from profilehouse.queries.repo_profile import repo_profiles
from profilehouse.queries.search import open_for_answers
from profilehouse.reporting.assets import assets
from profilehouse.reporting.folder import Written, write_site
from profilehouse.reporting.indexes import commit_files, search_index
from profilehouse.reporting.pages import pages_of
from profilehouse.reporting.rendering import Renderer
from profilehouse.warehouse.outputs import remember_output


def write_report(warehouse: Path, folder: Path, narrowing: Narrowing) -> Written:
    """`folder` is absolute. Whatever fails, an earlier report in it stays readable."""
    with open_for_answers(warehouse, "repo_risk") as connection, _rare_collections():
        try:
            scope = scope_of(connection, narrowing)
            remember_output(warehouse, "report", str(folder))
            return write_site(folder, _files(scope))
        except OSError as error:
            raise ProfilehouseError(
                f"Cannot write the report to {folder}: {error}. Name one that you can write to."
            ) from None


@contextmanager
def _rare_collections() -> Iterator[None]:
    """The answers live until their pages are written, so looking for garbage often is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _files(scope: Scope) -> Iterator[tuple[str, bytes]]:
    contents = contents_of(scope.chosen)
    profiles = repo_profiles(scope.whole, contents.repo_urls)
    repos = sorted(
        profiles.values(), key=lambda repo: (-repo.health.contributors, repo.health.repo.lower())
    )
    yield from assets()
    yield search_index(scope, contents)
    if contents.has_commits:
        yield from commit_files(
            scope, contents, {key: profiles[key].health.repo for key in profiles}
        )
    yield from map(Renderer(contents, scope.labels), pages_of(scope, contents, repos))
