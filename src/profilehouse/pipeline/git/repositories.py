"""The repositories that a run names, and the fetching of those that it names by address."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Progress, Request
from profilehouse.sources.forge.hosts import Host, named_hosts, owner_on_host
from profilehouse.sources.git.fetching import Address, fetch, is_address, parse_address
from profilehouse.sources.git.listing import Listed, read_list
from profilehouse.sources.git.remotes import short_address
from profilehouse.warehouse.location import beside

_FETCHES_AT_ONCE = 4
_STEPS_OF_A_FETCH = 10


@dataclass
class NamedRepo:
    """One repository as the user named it, and what has become of it."""

    shown: str  # Without credentials.
    name: str | None
    clone: str | None = None
    address: Address | None = None
    repo: str | None = None
    repo_key: str | None = None
    error: str | None = None
    forge: Host | None = None  # Whose token may fetch it.

    def fail(self, cause: str) -> None:
        self.error = self.error or cause


def git_folder(warehouse: Path) -> Path:
    return beside(warehouse, "git")


def named_repositories(request: Request) -> list[NamedRepo]:
    listed = [Listed(place) for place in request.repos]
    listed += read_list(request.git_list) if request.git_list else []
    if request.git_list and not listed:
        raise ProfilehouseError(f"{request.git_list} lists no repository. Give one on each line.")
    repos = [_named(one, request.warehouse) for one in dict.fromkeys(listed)]
    hosts = named_hosts(request.forge)
    for address in request.git_org:
        from profilehouse.pipeline.git.organizations import list_organization

        host, owner = owner_on_host(address, hosts)
        hosts.append(host)
        places, error = list_organization(request, host, owner)
        repos += [NamedRepo(f"{host.name}/{owner}", None, error=error)] * bool(error)
        known = {repo.clone for repo in repos}
        found = (_named(Listed(place), request.warehouse) for place in places)
        repos += [repo for repo in found if repo.clone not in known]
    for repo in repos:
        own = repo.address and repo.address.private
        repo.forge = next((host for host in hosts if own and host.serves(own)), None)
    return repos


def _named(listed: Listed, warehouse: Path) -> NamedRepo:
    repo = NamedRepo(short_address(listed.place), listed.name)
    if not is_address(listed.place):
        repo.clone = listed.place
        return repo
    try:
        repo.address = parse_address(listed.place)
        repo.clone = str(repo.address.clone_in(beside(warehouse, "clones")))
    except ProfilehouseError as error:
        repo.error = str(error)
    return repo


def fetch_repositories(repos: list[NamedRepo], progress: Progress) -> None:
    """Threads suffice, since git does the work. So credentials never leave this process."""
    first_of_each = list({repo.clone: repo for repo in reversed(repos)}.values())
    progress.begin("Fetching", _STEPS_OF_A_FETCH * len(first_of_each))
    stop, counting = Event(), Lock()

    def fetch_one(repo: NamedRepo) -> None:
        steps = 0

        def on_percent(percent: int) -> None:
            nonlocal steps
            with counting:
                while steps < percent * _STEPS_OF_A_FETCH // 100:
                    steps += 1
                    progress.advance()

        try:
            _fetch(repo, on_percent, stop)
        except (ProfilehouseError, OSError) as error:
            repo.error = f"it could not be fetched: {error}"
        on_percent(100)

    with ThreadPoolExecutor(_FETCHES_AT_ONCE) as threads:
        try:
            list(threads.map(fetch_one, first_of_each))
        finally:
            stop.set()


def _fetch(repo: NamedRepo, on_percent: Callable[[int], None], stop: Event) -> None:
    """With its forge's token, and if that fails with whatever the user has set up for git."""
    assert repo.address and repo.clone
    address, clone, host = repo.address, Path(repo.clone), repo.forge
    if host and host.variable:
        with suppress(ProfilehouseError):
            return fetch(parse_address(host.with_token(address.public)), clone, on_percent, stop)
    try:
        return fetch(address, clone, on_percent, stop)
    except ProfilehouseError as error:
        if not host:
            raise
        cause = f"{error} If it is private, it needs a token"
        raise ProfilehouseError(host.refusal(cause, "read access to its code")) from None
