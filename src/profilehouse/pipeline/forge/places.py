"""Which of a run's repositories are on a forge that it names, and what each is called here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.git.repositories import NamedRepo
from profilehouse.sources.forge.hosts import Host
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.git import GitError
from profilehouse.sources.git.remotes import Remote, parse_remote
from profilehouse.transforms.people.hashes import digest

Heading = Mapping[str, Any]  # A row of forge_repository.


class Place(NamedTuple):
    host: Host
    path: str
    repo_key: str
    repo: str
    kept: Heading | None  # What was read from this host before.


def places_of(
    named: Sequence[NamedRepo], hosts: Sequence[Host], kept: Mapping[str, Heading]
) -> list[Place]:
    """A repository has git's key and name, unless git has never read it."""
    by_address = {(one["host"], one["path"].lower()): one for one in kept.values()}
    taken = {repo.repo.lower() for repo in named if repo.repo}
    taken |= {one["repo"].lower() for one in kept.values()}
    places: dict[str, Place] = {}
    for repo, host, path in _on_hosts(named, hosts):
        address = f"{host.name}/{path}"
        earlier = by_address.get((host.name, path.lower())) or kept.get(repo.repo_key or "")
        key = earlier["repo_key"] if earlier else repo.repo_key or digest(address.lower())
        name = repo.repo or (earlier and earlier["repo"]) or path
        name = address if not (repo.repo or earlier) and path.lower() in taken else name
        # Another host has other numbers for its accounts, so a move starts afresh.
        earlier = earlier if earlier and earlier["host"] == host.name else None
        places.setdefault(key, Place(host, path, key, name, earlier))
        taken.add(name.lower())
    return list(places.values())


def _on_hosts(
    named: Sequence[NamedRepo], hosts: Sequence[Host]
) -> Iterator[tuple[NamedRepo, Host, str]]:
    for repo in named:
        remote = _remote_of(repo)
        for host in hosts if remote else ():
            if remote and (path := host.path_of(remote)):
                yield repo, host, path
                break


def _remote_of(repo: NamedRepo) -> Remote | None:
    if repo.address:
        return parse_remote("", repo.address.public)
    if repo.clone:  # Git's own step has told of a clone that cannot be opened.
        with suppress(ProfilehouseError, GitError, OSError), open_clone(repo.clone) as clone:
            return next(iter(clone.remotes), None)
    return None
