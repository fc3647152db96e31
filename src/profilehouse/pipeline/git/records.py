"""What a repository's task is given, and what it gives back."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.branches import Branch
from profilehouse.sources.git.git import GitError
from profilehouse.sources.git.registry import Repository
from profilehouse.transforms.people.erasure import Erasures


@dataclass(frozen=True)
class FromClone:
    clone: str
    branch: Branch
    repository: Repository
    read_at: datetime
    own_folder: Path  # Where its reading is kept beside the warehouse.


@dataclass(frozen=True)
class Job:
    """A repository as the writer sees it. With no origin, the kept reading is the newest."""

    repo_key: str
    repo: str
    origin: FromClone | Path | None = None  # A path is the folder of a reading.
    fail: Callable[[str], None] | None = None  # Is told why its origin could not be read.


@dataclass(frozen=True)
class RepoTask:
    number: int
    origin: FromClone | Path | None
    kept: dict[str, list[Path]] | None  # The Parquet files of each table that the warehouse has.
    folder: Path  # For its results.
    words: str
    erasures: Erasures | None


@dataclass
class Outcome:
    number: int
    folder: Path
    repo_key: str | None = None  # That of the reading in the folder. None if the kept one stands.
    new_commits: int = 0
    warnings: tuple[str, ...] = ()
    error: str | None = None

    def fail(self, cause: str) -> None:
        self.error = cause


def key_to_follow(repo_key: str, repo: str, names: Mapping[str, str]) -> str | None:
    """Its own key if that is among the `names` by key, or else the last namesake's.

    A repository that was read on another machine, or into another folder, can have another key.
    """
    if repo_key in names:
        return repo_key
    return next((key for key in reversed([*names]) if names[key].lower() == repo.lower()), None)


@contextmanager
def noting_failure(fail: Callable[[str], None]) -> Iterator[None]:
    try:
        yield
    except GitError as error:
        fail(f"{error}. Check the clone with `git fsck`.")
    except (ProfilehouseError, OSError) as error:
        fail(str(error))
