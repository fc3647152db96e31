"""Picks the readings of git history out of a run's files, and stages those that are new."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.erasing import erase_from_reading
from profilehouse.pipeline.repositories import Repositories, git_folder
from profilehouse.schemas.git.reading import READING_FOLDER, READING_TABLES, REPOSITORY
from profilehouse.sources.files.files import SourceFile, find_files
from profilehouse.sources.files.paths import is_address
from profilehouse.warehouse.erasure import read_erasures
from profilehouse.warehouse.outputs import remember_output
from profilehouse.warehouse.quoting import parquet_files
from profilehouse.warehouse.readings import kept_readings
from profilehouse.warehouse.write_lock import WriteLock

_TABLE_FILES = tuple(f"/{READING_FOLDER}/{table.name}.parquet" for table in READING_TABLES)
_PROFILE_NAME = re.compile(r"[0-9a-f]{16}\.json")


@dataclass
class Readings:
    staged: list[Path] = field(default_factory=list)  # Validated copies of those to load.
    unchanged: int = 0
    errors: list[str] = field(default_factory=list)


def stage_readings(
    files: list[SourceFile], repositories: Repositories | None, lock: WriteLock
) -> tuple[list[SourceFile], Readings]:
    """Also gives the other files, without the version 1 profiles that a good reading replaces."""
    repositories = repositories or Repositories()
    readings = Readings(errors=[*repositories.errors])
    folders: dict[str, list[str]] = {}
    for file in (*files, *find_files(repositories.folders)):
        if file.path.endswith(_TABLE_FILES):
            folders.setdefault(file.path.rsplit("/", 2)[0], []).append(file.path)
    if not folders:
        return files, readings

    stager, good = _Stager(lock), set()
    for folder, paths in folders.items():
        try:
            stager.add(paths)
            good.add(folder)
            if not Path(folder).is_relative_to(git_folder(lock.warehouse)):
                remember_output(lock.warehouse, READING_FOLDER, folder)
        except (ProfilehouseError, OSError, duckdb.Error) as error:
            cause = str(error).partition("\n")[0].replace(str(stager.copy), READING_FOLDER)
            readings.errors.append(f"{folder}: its reading cannot be loaded: {cause}")
    readings.staged = list(stager.staged.values())
    readings.unchanged = len(stager.seen) - len(readings.staged)
    return [file for file in files if not _is_replaced(file.path, good)], readings


def _is_replaced(path: str, good: set[str]) -> bool:
    folder, _, name = path.rpartition("/")
    return path.endswith(_TABLE_FILES) or (folder in good and bool(_PROFILE_NAME.fullmatch(name)))


class _Stager:
    """Copies come first, so that a reading that is replaced meanwhile is never loaded mixed."""

    def __init__(self, lock: WriteLock) -> None:
        self._lock = lock
        self._sql = duckdb.connect()
        self._newest = kept_readings(lock.published) if lock.published else {}
        self._erasures = read_erasures(lock.published) if lock.published else None
        self.copy = Path()
        self.seen: set[str] = set()
        self.staged: dict[str, Path] = {}

    def add(self, paths: list[str]) -> None:
        self.copy = self._lock.new_folder()
        heading = self.copy / f"{REPOSITORY.name}.parquet"
        self._fetch([path for path in paths if path.endswith(f"/{heading.name}")])
        query = f"select repo_key, read_at, digest from {parquet_files([heading])}"
        for repo_key, read_at, digest in self._sql.execute(query).fetchall():
            if self._is_new(repo_key, read_at, digest):
                self._fetch(paths)
                erase_from_reading(self.copy, self._erasures)  # This validates it too.
                self._newest[repo_key], self.staged[repo_key] = (read_at, digest), self.copy
            self.seen.add(repo_key)

    def _is_new(self, repo_key: str, read_at: datetime, digest: str) -> bool:
        kept_at, kept_digest = self._newest.get(repo_key, (datetime.min, ""))
        return read_at > kept_at or (read_at == kept_at and digest != kept_digest)

    def _fetch(self, paths: list[str]) -> None:
        for path in paths:
            folder, _, name = path.rpartition("/")
            (self.copy / name).write_bytes(_content(folder, name))


def _content(folder: str, name: str) -> bytes:
    if not is_address(folder):
        return Path(folder, name).read_bytes()
    from profilehouse.sources.files.stores import StoredFolder

    return StoredFolder(folder).read(name)
