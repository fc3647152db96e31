"""Finds a repository by what a user calls it."""

from profilehouse.queries.search import nearest
from profilehouse.warehouse.connection import Connection, column_of


def find_repos(connection: Connection, typed: str) -> list[int]:
    """The ids for owner/name or an address, or for a bare name under any owner, in any case."""
    query = """
        select repo_id from dim_repo
        where $1 in (lower(repo), lower(repo_name), lower(repo) || '.git')
            or contains($1, ':') and regexp_replace($1, '\\.git$', '').replace(':', '/')
                .ends_with('/' || lower(repo))
        order by repo
    """
    return column_of(connection, query, typed.strip().strip("/").lower())


def near_repos(connection: Connection, typed: str) -> list[str]:
    column = "repo" if "/" in typed else "repo_name"
    return nearest(connection, typed, f"select {column} from dim_repo")
