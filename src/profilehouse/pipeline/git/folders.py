"""The readings among the files that a run was given, as `profilehouse git` wrote them."""

import re
from functools import partial
from pathlib import Path

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.git.records import Job, key_to_follow
from profilehouse.pipeline.git.repositories import git_folder
from profilehouse.pipeline.source import Run
from profilehouse.schemas.git.reading import READING_FOLDER, READING_TABLES, REPOSITORY
from profilehouse.sources.files.files import SourceFile
from profilehouse.sources.files.paths import is_address
from profilehouse.warehouse.outputs import remember_output
from profilehouse.warehouse.quoting import parquet_files
from profilehouse.warehouse.readings import KeptReading, has_commit
from profilehouse.warehouse.removal import was_removed

_TABLE_FILES = tuple(f"/{READING_FOLDER}/{table.name}.parquet" for table in READING_TABLES)
_PROFILE_NAME = re.compile(r"/[0-9a-f]{16}\.json$")


def files_of_readings(files: list[SourceFile]) -> list[SourceFile]:
    """Their tables, and the version 1 profiles beside them, which only repeat those."""
    tables = [file for file in files if file.path.endswith(_TABLE_FILES)]
    folders = {file.path.rsplit("/", 2)[0] for file in tables}
    profiles = (file for file in files if file.path.rpartition("/")[0] in folders)
    return tables + [file for file in profiles if _PROFILE_NAME.search(file.path)]


def jobs_for_folders(run: Run, kept: dict[str, KeptReading], errors: list[str]) -> list[Job]:
    folders: dict[str, list[str]] = {}
    for file in run.files:
        if file.path.endswith(_TABLE_FILES):
            folder, _, name = file.path.rsplit("/", 2)
            folders.setdefault(folder, []).append(name)
    jobs, warehouse = [], run.request.warehouse
    repos = {key: each.repo for key, each in kept.items()}
    sql = duckdb.connect() if folders else None
    for folder, names in folders.items():
        assert sql
        local = run.lock.new_folder() if is_address(folder) else Path(folder, READING_FOLDER)
        fail = partial(_note_failure, errors, folder, local)
        try:
            _download(folder, {*names} & {f"{REPOSITORY.name}.parquet"}, local)
            heading = parquet_files([local / f"{REPOSITORY.name}.parquet"])
            query = f"select repo_key, repo, read_at, digest, head from {heading} limit 1"
            for repo_key, repo, read_at, digest, head in sql.execute(query).fetchall():
                if (
                    repo_key not in kept
                    and run.stored
                    and was_removed(run.stored, repo_key, repo, read_at)
                ):
                    run.request.progress.tell(f"{repo} was removed, so {folder} is passed over.")
                    continue
                last = kept.get(key_to_follow(repo_key, repo, repos) or "")
                is_new = not last or last.digest != digest
                if is_new and last and repo_key in kept and read_at < last.read_at:
                    # An older reading may still be the fuller one.
                    assert run.stored
                    is_new = last.is_shallow or not has_commit(run.stored, repo_key, head)
                _download(folder, {*names} if is_new else set(), local)
                jobs.append(Job(repo_key, repo, local if is_new else None, fail))
        except (ProfilehouseError, OSError, duckdb.Error) as error:
            fail(str(error))
        if not Path(folder).is_relative_to(git_folder(warehouse)):
            remember_output(warehouse, READING_FOLDER, folder)
    return jobs


def _note_failure(errors: list[str], folder: str, local: Path, cause: str) -> None:
    cause = cause.partition("\n")[0].replace(str(local), READING_FOLDER)
    errors.append(f"{folder}: its reading cannot be loaded: {cause}")


def _download(folder: str, names: set[str], local: Path) -> None:
    if is_address(folder):
        from profilehouse.sources.files.stores import StoredFolder

        for name in names:
            (local / name).write_bytes(StoredFolder(f"{folder}/{READING_FOLDER}").read(name))
