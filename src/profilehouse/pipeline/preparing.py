"""The start of a run: which source must derive everything again, and which files are whose."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from profilehouse.cycles import without_cycle_collection
from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Request
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.source import Run, Source, Staged
from profilehouse.pipeline.sources import SOURCES
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.files import SourceFile, find_files
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.fingerprint import (
    WORDS_FILE,
    BuildFingerprint,
    code_digest,
    current_fingerprint,
)
from profilehouse.warehouse.quoting import literal
from profilehouse.warehouse.runs import last_run_id
from profilehouse.warehouse.write_lock import WriteLock

_DATABASE_SHARE = 0.7  # DuckDB's limit leaves out its own overheads and Python's.
# While the workers run, the warehouse is only read, but DuckDB keeps what it has read in memory.
_READING_SHARE, _LEAST_READING_MB = 0.2, 400


@dataclass
class Plan:
    run_id: int
    fingerprints: dict[str, str]  # As the warehouse's settings will hold them.
    is_all_stale: bool
    models_again: bool = False
    must_publish: bool = False
    runs: list[tuple[Source, Run]] = field(default_factory=list)
    staged: dict[str, Staged] = field(default_factory=dict)


def open_draft(request: Request, lock: WriteLock) -> Connection:
    return lock.open_draft(memory_limit=f"{int(request.memory_mb * _DATABASE_SHARE)}MB")


@without_cycle_collection()
def plan_run(request: Request, runner: Runner, lock: WriteLock, stored: Connection | None) -> Plan:
    """Lists the files, and compares the code and the words with those of the last run."""
    if stored and stored is lock.published:
        _limit_memory(request, lock, stored)
    tables = (table.name for source in SOURCES for table in source.derived)
    shared = current_fingerprint(request.warehouse, lock.settings, request.words_file, tables)
    if shared.words != lock.settings.get("words", ""):
        _check_words(shared, request.warehouse)
    is_all_stale = (
        request.command == "rebuild"
        or lock.is_of_older_format
        or shared.parser != lock.settings.get("parser")
    )
    plan = Plan(last_run_id(stored) + 1 if stored else 1, shared._asdict(), is_all_stale)
    common = Run(request, runner, lock, stored, plan.run_id, shared.words, staged=plan.staged)
    files = _files_by_source(request, lock)
    for source in SOURCES:
        setting = f"parser of {source.name}"
        own = plan.fingerprints[setting] = code_digest(*source.code)
        is_stale = is_all_stale or own != lock.settings.get(setting)
        plan.runs.append((source, replace(common, derives_again=is_stale, files=files[source])))
    plan.models_again = shared.model != lock.settings.get("model") or any(
        run.derives_again for _, run in plan.runs
    )
    plan.must_publish = bool(stored) and (
        plan.models_again or request.decide is not None or lock.has_unrecovered_log
    )
    return plan


def _limit_memory(request: Request, lock: WriteLock, published: Connection) -> None:
    limit = max(int(request.memory_mb * _READING_SHARE), _LEAST_READING_MB)
    published.execute(f"set memory_limit = '{limit}MB'")
    published.execute(f"set temp_directory = {literal(lock.new_folder())}")


def _files_by_source(request: Request, lock: WriteLock) -> dict[Source, list[SourceFile]]:
    """The first source gets whatever the later ones do not know as their own."""
    files = find_files(request.sources)
    if request.sources and not files and not request.allow_empty and not request.names_repos:
        message = (
            f"There are no files in {without_secrets(', '.join(request.sources))}. Read a "
            "repository with --git, save profile pages there, name another folder, or try "
            "`profilehouse demo`."
        )
        if not lock.published:
            raise ProfilehouseError(message)
        request.progress.tell(message)
    shares = {}
    for source in reversed(SOURCES):
        shares[source] = source.takes(files)
        taken = {file.path for file in shares[source]}
        files = [file for file in files if file.path not in taken]
    return shares


def _check_words(fingerprint: BuildFingerprint, warehouse: Path) -> None:
    from profilehouse.transforms.skills.vocabulary import load_vocabulary

    try:
        load_vocabulary(fingerprint.words)
    except ProfilehouseError as error:
        file = fingerprint.words_file or warehouse.with_name(WORDS_FILE)
        raise ProfilehouseError(f"{file}: {error}") from None
