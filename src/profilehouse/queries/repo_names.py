"""Finds a repository by what a user calls it."""

from profilehouse.errors import ProfilehouseError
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


def find_repo(connection: Connection, typed: str) -> int:
    """The one repository that is meant. Anything else is an error."""
    found = find_repos(connection, typed)
    if len(found) == 1:
        return found[0]
    if found:
        query = "select repo from dim_repo where repo_id in (select unnest(?)) order by repo"
        names = ", ".join(column_of(connection, query, found))
        raise ProfilehouseError(f'"{typed}" could be {names}. Give its owner too.')
    near = ", ".join(near_repos(connection, typed))
    step = f"Nearest: {near}." if near else 'List them with `profilehouse sql "from repos"`.'
    raise ProfilehouseError(f'No repository is called "{typed}". {step}')
