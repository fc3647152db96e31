"""The kinds of forge, and the repositories of an organization on any of them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase

from profilehouse.sources.forge.client import ForgeError
from profilehouse.sources.forge.gitea import Gitea
from profilehouse.sources.forge.github import GitHub
from profilehouse.sources.forge.hosts import Host
from profilehouse.sources.forge.records import Forge

Tell = Callable[[str], None]

KINDS: dict[str, Callable[[Host, Tell], Forge]] = {"github": GitHub, "gitea": Gitea}


@contextmanager
def open_forge(host: Host, tell: Tell) -> Iterator[Forge]:
    forge = KINDS[host.kind](host, tell)
    try:
        yield forge
    finally:
        forge.client.close()


@contextmanager
def understood(forge: Forge) -> Iterator[None]:
    """Another program's answer, such as a login page, fails wherever it is first picked apart."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        host = forge.client.host
        raise ForgeError(
            f"{host.name} does not answer as {host.kind} does ({type(error).__name__}). "
            "Check the kind and the address in --forge."
        ) from None


def repos_of(
    forge: Forge, owner: str, excluded: Sequence[str], *, forks: bool, archived: bool
) -> list[str]:
    """Their paths."""
    with understood(forge):
        return sorted(
            {
                repo.path
                for repo in forge.repos(owner)
                if (forks or not repo.is_fork)
                and (archived or not repo.is_archived)
                and not is_excluded(repo.path, excluded)
            }
        )


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    """A pattern may fit a repository's name, or its owner/name."""
    whole, name = path.lower(), path.lower().partition("/")[2]
    return any(fnmatchcase(whole if "/" in one else name, one.lower()) for one in patterns)
