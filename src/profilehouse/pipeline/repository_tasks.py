"""Finds the clones that have changed since they were read, and reads each as one task."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.repositories import Source, git_folder
from profilehouse.pipeline.request import Request
from profilehouse.schemas.git.reading import READING_FOLDER, READING_TABLES, REPOSITORY
from profilehouse.sources.git.branches import Branch, default_branch
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.commits import root_of
from profilehouse.sources.git.digests import reading_digest
from profilehouse.sources.git.git import GitError
from profilehouse.sources.git.registry import Registry, Repository
from profilehouse.sources.git.state import STATE_FOLDER
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.warehouse.erasure import read_erasures
from profilehouse.warehouse.quoting import parquet_files
from profilehouse.warehouse.readings import kept_readings

if TYPE_CHECKING:
    from profilehouse.pipeline.runner import Runner
    from profilehouse.warehouse.write_lock import WriteLock


@dataclass(frozen=True)
class RepoTask:
    number: int  # Its source's place in the run.
    clone: str
    branch: Branch
    repository: Repository
    folder: Path
    read_at: datetime
    erasures: Erasures | None


@dataclass
class Outcome:
    number: int
    warnings: tuple[str, ...] = ()
    error: str | None = None


def refresh_readings(
    sources: list[Source], request: Request, lock: WriteLock, runner: Runner
) -> list[Path]:
    """Gives the folders of the sources' readings, and notes each failure in its source."""
    planner = _Planner(git_folder(request.warehouse), lock, request.progress.tell)
    for number, source in enumerate(sources):
        if source.clone and (not source.error or os.path.isdir(source.clone)):
            with _noting_failure(source):
                planner.add(number, source)
    if tasks := planner.tasks:
        request.progress.begin("Reading history", len(tasks))
        workers = min(request.worker_count, len(tasks))
        for outcome in runner.map(read_repository, tasks, workers if workers > 1 else 0):
            source = sources[outcome.number]
            source.error = source.error or outcome.error
            for warning in outcome.warnings:
                request.progress.tell(f"Warning: {source.repo}: {warning}")
            request.progress.advance()
    return [folder for folder in planner.folders if folder.is_dir()]


def read_repository(task: RepoTask) -> Outcome:
    import polars as pl

    from profilehouse.sources.git.extraction import extract
    from profilehouse.sources.git.reading_files import read_reading, write_reading
    from profilehouse.sources.git.warnings import reading_warnings
    from profilehouse.transforms.people.redaction import redacted

    outcome, earlier = Outcome(task.number), None
    with suppress(ProfilehouseError):  # Without it, the whole history is read again.
        earlier = read_reading(task.folder)
    with _noting_failure(outcome), open_clone(task.clone) as clone:
        reading = extract(clone, task.branch, task.repository, earlier)
        reading["repository"] = reading["repository"].with_columns(read_at=pl.lit(task.read_at))
        outcome.warnings = tuple(reading_warnings(reading))
        write_reading(task.folder, (task.erasures and redacted(reading, task.erasures)) or reading)
    return outcome


@contextmanager
def _noting_failure(noted: Source | Outcome) -> Iterator[None]:
    try:
        yield
    except GitError as error:
        noted.error = noted.error or f"{error}. Check the clone with `git fsck`."
    except (ProfilehouseError, OSError) as error:
        noted.error = noted.error or str(error)


class _Planner:
    """It takes the clones in the order given, since the first of two namesakes keeps the name."""

    def __init__(self, out: Path, lock: WriteLock, tell: Callable[[str], None]) -> None:
        (out / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
        self._out, self._registry, self._tell = out, Registry(out), tell
        self._kept = kept_readings(lock.published) if lock.published else {}
        self._erasures = read_erasures(lock.published) if lock.published else None
        self._sql = duckdb.connect()
        self.tasks: list[RepoTask] = []
        self.folders: list[Path] = []

    def add(self, number: int, source: Source) -> None:
        assert source.clone
        with open_clone(source.clone) as clone:
            if not (branch := default_branch(clone)):
                return self._tell(f"Warning: {source.shown}: there are no commits yet.")
            root = root_of(clone.store, branch.head)
            repository = self._registry.recognise(clone, root, branch.head, source.name)
            digest = reading_digest(clone, branch, repository, since=None, until=None)
        source.repo = repository.name
        if self._registry.was_read_now(repository):
            return self._tell(f"Warning: {source.repo} was given twice; the first was read.")
        if branch.warning:
            self._tell(f"Warning: {source.repo}: {branch.warning}")
        self._registry.remember(repository)
        self.folders.append(folder := self._folder_of(repository))
        kept_at, _ = self._kept.get(repository.key, (datetime.min, ""))
        if not self._holds(folder, digest, kept_at):
            now = self._registry.next_read_at().replace(tzinfo=None)
            read_at = max(now, kept_at + timedelta(microseconds=1))
            task = (number, str(clone.folder), branch, repository, folder, read_at)
            self.tasks.append(RepoTask(*task, self._erasures))
        return None

    def _folder_of(self, repository: Repository) -> Path:
        """The folder follows a repository that is renamed."""
        folder = self._out / repository.folder
        for earlier in self._out.glob(f"*-{repository.key[:8]}"):
            if not folder.exists():
                earlier.rename(folder)
        for profile in folder.glob("*.json"):  # An earlier release wrote these here.
            profile.unlink()
        return folder / READING_FOLDER

    def _holds(self, folder: Path, digest: str, not_before: datetime) -> bool:
        heading = parquet_files([folder / f"{REPOSITORY.name}.parquet"])
        with suppress(duckdb.Error):
            for table in READING_TABLES:  # Only a whole file has a footer to count its rows from.
                file = parquet_files([folder / f"{table.name}.parquet"])
                self._sql.execute(f"select count(*) from {file}")
            query = f"from {heading} where digest = ? and read_at >= ?"
            return bool(self._sql.execute(query, [digest, not_before]).fetchall())
        return False
