"""Fetches the repositories of a run, and keeps their readings in a folder beside the warehouse."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Progress, Request
from profilehouse.sources.git.fetching import Address, fetch, is_address, parse_address
from profilehouse.sources.git.listing import Listed, read_list
from profilehouse.sources.git.remotes import without_credentials
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.repo_checks import Check, record_checks

if TYPE_CHECKING:
    from profilehouse.pipeline.runner import Runner
    from profilehouse.warehouse.write_lock import WriteLock

_FETCHES_AT_ONCE = 4
_STEPS_OF_A_FETCH = 10


@dataclass
class Repositories:
    folders: list[str] = field(default_factory=list)  # Each holds a reading.
    errors: list[str] = field(default_factory=list)


@dataclass
class Source:
    """One repository as the user named it, and what has become of it."""

    shown: str  # Without credentials.
    name: str | None
    clone: str | None = None
    address: Address | None = None
    repo: str | None = None
    error: str | None = None


def git_folder(warehouse: Path) -> Path:
    return beside(warehouse, "git")


def read_repositories(request: Request, lock: WriteLock, runner: Runner) -> Repositories | None:
    """None if the run names no repository. One that fails keeps its last reading."""
    listed = [Listed(place) for place in request.repos]
    listed += read_list(request.git_list) if request.git_list else []
    if request.git_list and not listed:
        raise ProfilehouseError(f"{request.git_list} lists no repository. Give one on each line.")
    if not listed:
        return None
    from profilehouse.pipeline.repository_tasks import refresh_readings

    sources = [_source(one, request.warehouse) for one in dict.fromkeys(listed)]
    if remote := [source for source in sources if source.address]:
        runner(fetch_repositories, remote, request.progress)
    folders = refresh_readings(sources, request, lock, runner)
    record_checks(request.warehouse, [Check(one.shown, one.repo, one.error) for one in sources])
    errors = [f"{source.shown}: {source.error}" for source in sources if source.error]
    return Repositories([str(folder) for folder in folders], errors)


def _source(listed: Listed, warehouse: Path) -> Source:
    source = Source(without_credentials(listed.place), listed.name)
    if not is_address(listed.place):
        source.clone = listed.place
        return source
    try:
        source.address = parse_address(listed.place)
        source.clone = str(source.address.clone_in(beside(warehouse, "clones")))
    except ProfilehouseError as error:
        source.error = str(error)
    return source


def fetch_repositories(sources: list[Source], progress: Progress) -> None:
    """Threads suffice, since git does the work. So credentials never leave this process."""
    first_of_each = list({source.clone: source for source in reversed(sources)}.values())
    progress.begin("Fetching", _STEPS_OF_A_FETCH * len(first_of_each))
    stop, counting = Event(), Lock()

    def fetch_one(source: Source) -> None:
        assert source.address and source.clone
        steps = 0

        def on_percent(percent: int) -> None:
            nonlocal steps
            with counting:
                while steps < percent * _STEPS_OF_A_FETCH // 100:
                    steps += 1
                    progress.advance()

        try:
            fetch(source.address, Path(source.clone), on_percent, stop)
        except (ProfilehouseError, OSError) as error:
            source.error = f"it could not be fetched: {error}"
        on_percent(100)

    with ThreadPoolExecutor(_FETCHES_AT_ONCE) as threads:
        try:
            list(threads.map(fetch_one, first_of_each))
        finally:
            stop.set()
