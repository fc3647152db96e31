"""The repositories of an organization, as its forge lists them now."""

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Request
from profilehouse.sources.forge.client import LimitError
from profilehouse.sources.forge.hosts import Host
from profilehouse.sources.forge.kinds import is_excluded, open_forge, repos_of
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.remotes import read_remotes
from profilehouse.warehouse.location import beside


def list_organization(request: Request, host: Host, owner: str) -> tuple[list[str], str | None]:
    """Their addresses, and an error. If the forge fails, git still reads those that it knows."""
    request.progress.begin(f"Listing {host.name}/{owner}")
    failure = None
    try:
        with open_forge(host, request.progress.tell) as forge:
            wanted = {"forks": request.include_forks, "archived": request.include_archived}
            paths = repos_of(forge, owner, request.exclude, **wanted)
        if not paths:
            request.progress.tell(f"Warning: {host.name}/{owner} shows no repository to read.")
    except LimitError as error:
        request.progress.tell(f"Warning: {error} New repositories of {owner} are found after that.")
        paths = _fetched_before(request, host, owner)
        failure = None if paths else f"its repositories could not be listed: {error}"
    except ProfilehouseError as error:
        failure = f"its repositories could not be listed: {error}"
        paths = _fetched_before(request, host, owner)
    return [f"{host.address}/{path}.git" for path in paths], failure


def _fetched_before(request: Request, host: Host, owner: str) -> list[str]:
    clones = beside(request.warehouse, "clones").glob("*/*.git")
    remotes = (remote for clone in clones for remote in read_remotes(Git(clone), clone)[:1])
    return sorted(
        path
        for path in filter(None, map(host.path_of, remotes))
        if path.lower().startswith(f"{owner.lower()}/") and not is_excluded(path, request.exclude)
    )
