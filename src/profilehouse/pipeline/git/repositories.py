"""The repositories that a run names, and the fetching of those that it names by address."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Progress, Request
from profilehouse.sources.git.fetching import Address, fetch, is_address, parse_address
from profilehouse.sources.git.listing import Listed, read_list
from profilehouse.sources.git.remotes import without_credentials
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

    def fail(self, cause: str) -> None:
        self.error = self.error or cause


def git_folder(warehouse: Path) -> Path:
    return beside(warehouse, "git")


def named_repositories(request: Request) -> list[NamedRepo]:
    listed = [Listed(place) for place in request.repos]
    listed += read_list(request.git_list) if request.git_list else []
    if request.git_list and not listed:
        raise ProfilehouseError(f"{request.git_list} lists no repository. Give one on each line.")
    return [_named(one, request.warehouse) for one in dict.fromkeys(listed)]


def _named(listed: Listed, warehouse: Path) -> NamedRepo:
    repo = NamedRepo(without_credentials(listed.place), listed.name)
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
        assert repo.address and repo.clone
        steps = 0

        def on_percent(percent: int) -> None:
            nonlocal steps
            with counting:
                while steps < percent * _STEPS_OF_A_FETCH // 100:
                    steps += 1
                    progress.advance()

        try:
            fetch(repo.address, Path(repo.clone), on_percent, stop)
        except (ProfilehouseError, OSError) as error:
            repo.error = f"it could not be fetched: {error}"
        on_percent(100)

    with ThreadPoolExecutor(_FETCHES_AT_ONCE) as threads:
        try:
            list(threads.map(fetch_one, first_of_each))
        finally:
            stop.set()
