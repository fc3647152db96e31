"""The report: a static site that works from disk."""

from collections.abc import Iterator
from pathlib import Path

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.reporting.assets import assets
from profilehouse.reporting.folder import Written, write_site
from profilehouse.reporting.organizations import organization_pages
from profilehouse.reporting.overview import overview_page
from profilehouse.reporting.people import people_pages
from profilehouse.reporting.quality import quality_page
from profilehouse.reporting.rendering import Renderer
from profilehouse.reporting.repos import health_of_repos, repo_pages
from profilehouse.reporting.scope import Narrowing, narrow
from profilehouse.reporting.search_index import search_index
from profilehouse.warehouse.connection import Connection, open_read_only
from profilehouse.warehouse.outputs import remember_output


def write_report(warehouse: Path, folder: Path, narrowing: Narrowing) -> Written:
    """`folder` is absolute. Whatever fails, an earlier report in it stays readable."""
    with open_read_only(warehouse) as connection:
        try:
            files = _files(connection, narrowing)
            remember_output(warehouse, "report", str(folder))
            return write_site(folder, files)
        except OSError as error:
            raise ProfilehouseError(
                f"Cannot write the report to {folder}: {error}. Name one that you can write to."
            ) from None
        except duckdb.CatalogException:
            raise ProfilehouseError(
                f"{warehouse} lacks a view that the report reads. Run `profilehouse rebuild` first."
            ) from None


def _files(connection: Connection, narrowing: Narrowing) -> Iterator[tuple[str, bytes]]:
    """Narrows at once, so that a wrong option leaves no folder, but renders only when asked."""
    # How few people carry a repository means nothing of a part of them.
    health = health_of_repos(connection)
    narrowed_to = narrow(connection, narrowing)
    render = Renderer(connection, narrowed_to)

    def files() -> Iterator[tuple[str, bytes]]:
        yield render(overview_page(connection, health))
        yield render(quality_page(connection, is_narrowed=bool(narrowed_to)))
        yield from assets()
        yield "assets/people-index.js", search_index(connection)
        yield from map(render, repo_pages(connection, health))
        yield from map(render, organization_pages(connection))
        yield from map(render, people_pages(connection))

    return files()
