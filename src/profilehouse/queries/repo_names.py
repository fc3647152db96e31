"""Finds a repository by what a user calls it."""

import os
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.search import nearest
from profilehouse.secrets import without_secrets
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.repo_checks import read_checks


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


def find_read_repo(connection: Connection, warehouse: Path, typed: str) -> int:
    """Likewise, but `typed` may also be the path or address that a run read it from."""
    places = {without_secrets(typed), os.path.abspath(os.path.expanduser(typed))}
    for check in read_checks(warehouse):
        source = check["source"]
        if check["repo"] and places & {source, os.path.abspath(os.path.expanduser(source))}:
            return find_repo(connection, check["repo"])
    return find_repo(connection, typed)
