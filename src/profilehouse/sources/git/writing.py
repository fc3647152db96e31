"""From local clones to a folder of readings, as `profilehouse git` writes it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from os import PathLike, fspath
from pathlib import Path

import polars as pl
from filelock import FileLock

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.branches import Branch, default_branch
from profilehouse.sources.git.clones import Clone, open_clone
from profilehouse.sources.git.digests import reading_digest
from profilehouse.sources.git.extraction import Progress, extract
from profilehouse.sources.git.folders import earlier_reading, publish
from profilehouse.sources.git.git import GitError
from profilehouse.sources.git.registry import GIVEN_TWICE, Registry, Repository
from profilehouse.sources.git.remotes import short_address
from profilehouse.sources.git.reuse import reusable_commits
from profilehouse.sources.git.state import STATE_FOLDER
from profilehouse.sources.git.succession import Succession, succession
from profilehouse.sources.git.warnings import reading_warnings
from profilehouse.transforms.git.derivation import Derivation, Reading


@dataclass
class RepoReading:
    """What became of one repository."""

    repo: str
    """Its name; the path as given if it could not be read or has no commits."""
    people: int = 0
    """Authors and co-authors, by their addresses after .mailmap."""
    commits: int = 0
    new_commits: int = 0
    """Commits whose diffs were read now, not taken from the earlier reading."""
    warnings: list[str] = field(default_factory=list)
    error: str | None = None


def write_readings(
    repos: Sequence[str | PathLike[str]],
    out: str | PathLike[str],
    *,
    since: date | None = None,
    until: date | None = None,
    progress: Progress | None = None,
) -> list[RepoReading]:
    if since and until and since > until:
        raise ProfilehouseError(f"The range from {since} to {until} is empty. Swap the two days.")
    out = Path(out)
    with _locked(out):
        reader = _Reader(out, Registry(out), since, until, progress)
        try:
            return [reader.read(fspath(path)) for path in repos]
        finally:
            reader.registry.save()


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    lock = FileLock(out / STATE_FOLDER / "lock")
    try:
        (out / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        message = f"{out}: cannot write here ({error.strerror}). Choose another folder."
        raise ProfilehouseError(message) from None
    try:
        yield
    finally:
        lock.release()


@dataclass(frozen=True)
class _Reader:
    out: Path
    registry: Registry
    since: date | None
    until: date | None
    progress: Progress | None

    def read(self, path: str) -> RepoReading:
        shown = short_address(path)
        try:
            with open_clone(path) as clone:
                if branch := default_branch(clone):
                    return self._read_branch(clone, branch)
                return RepoReading(shown, warnings=["there are no commits yet."])
        except GitError as error:
            return RepoReading(shown, error=f"{shown}: {error}. Check the clone with `git fsck`.")
        except (ProfilehouseError, OSError) as error:
            return RepoReading(shown, error=f"{shown}: {error}")

    def _read_branch(self, clone: Clone, branch: Branch) -> RepoReading:
        repository = self.registry.recognise(clone, branch.head)
        is_repeated = self.registry.was_read_now(repository)
        folder = self.out / repository.folder
        earlier = earlier_reading(folder)
        reading, warning = self._current(clone, branch, repository, earlier)
        if reading is not earlier:
            publish(folder, reading)
        self.registry.remember(repository)
        # An earlier release kept its counts here.
        (self.out / STATE_FOLDER / f"{repository.key}.cache").unlink(missing_ok=True)
        commits = reading["commits"].filter(~pl.col("is_merge"))
        known = commits if reading is earlier else reusable_commits(earlier)
        new = commits.join(known, on="sha", how="anti")
        notes = (GIVEN_TWICE if is_repeated else None, branch.warning, warning)
        warnings = [*filter(None, notes), *reading_warnings(reading)]
        return RepoReading(
            repository.name, _people_in(reading), commits.height, new.height, warnings
        )

    def _current(
        self, clone: Clone, branch: Branch, repository: Repository, earlier: Reading | None
    ) -> Succession:
        days = {"since": self.since, "until": self.until}
        digest = reading_digest(clone, branch, repository, since=self.since, until=self.until)
        if earlier and earlier["repository"]["digest"][0] == digest:
            return Succession(earlier)
        found = extract(clone, branch, repository, earlier, progress=self.progress, **days)
        read_at = pl.lit(self.registry.next_read_at().replace(tzinfo=None))
        found["repository"] = found["repository"].with_columns(read_at=read_at)
        return succession(earlier, found)


def _people_in(reading: Reading) -> int:
    tools = Derivation(reading)["tool_identities"]
    people = reading["commit_people"].join(reading["commits"].remove("is_merge"), "sha", "semi")
    coauthors = people.filter(credit="co-authored-by").join(tools, "identity_key", "anti")
    credited = pl.concat([people.filter(credit="author"), coauthors])
    identities = reading["identities"].join(credited, "identity_key", "semi")
    return identities["address_keys"].list.first().n_unique()
