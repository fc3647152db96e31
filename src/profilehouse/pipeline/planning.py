"""Finds what is new, and divides it into batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from profilehouse.cycles import without_cycle_collection
from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.readings import Readings, stage_readings
from profilehouse.pipeline.repositories import Repositories
from profilehouse.pipeline.request import Request
from profilehouse.pipeline.staging import Batch, Staging
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.files import SourceFile, find_files
from profilehouse.sources.files.members import is_container
from profilehouse.warehouse.erasure import hidden_path, read_erasures
from profilehouse.warehouse.fingerprint import WORDS_FILE, BuildFingerprint, current_fingerprint
from profilehouse.warehouse.format import FORMAT_VERSION
from profilehouse.warehouse.kept import known_files, known_hashes, stage_kept_texts
from profilehouse.warehouse.write_lock import WriteLock

PAGE_BYTES = 6_000
BYTES_FOR_A_POOL = 12_000_000  # Below this, starting workers costs more than they save.
PACKED_RATIO = 4  # About how much an archive or crawl grows when it is read.
_MEMORY_PER_BYTE = 20  # A worker's memory for each byte of text in its batch, with room to spare.
_LARGEST_BATCH_BYTES = 32_000_000
_LAST_BATCH_BYTES = 4_000_000  # What the batches of a large load shrink to.

BatchSpec = dict[str, Any]


@dataclass
class Plan:
    fingerprint: BuildFingerprint
    parses_again: bool
    models_again: bool
    must_publish: bool
    migrates: bool  # A migration can clear text, whose bytes must then go too.
    readings: Readings = field(default_factory=Readings)
    staged: Path | None = None
    batches: list[Batch] = field(default_factory=list)
    needs_pool: bool = False
    unchanged: list[tuple[str, int, int]] = field(default_factory=list)
    read_before: list[tuple[str, int, int]] = field(default_factory=list)


@without_cycle_collection()
def find_new_files(
    request: Request, lock: WriteLock, repositories: Repositories | None = None
) -> Plan:
    plan = _plan_for_fingerprint(request, lock)
    files = find_files(request.sources)
    if request.sources and not files and not request.allow_empty and not repositories:
        message = (
            f"There are no files in {without_secrets(', '.join(request.sources))}. Read a "
            "repository with --git, save profile pages there, name another folder, or try "
            "`profilehouse demo`."
        )
        if not lock.published:
            raise ProfilehouseError(message)
        request.progress.tell(message)
    files, plan.readings = stage_readings(files, repositories, lock)
    changed = _changed(files, lock, plan) if lock.published else files
    if request.captured_at and plan.unchanged:
        request.progress.tell(
            "--captured-at does not date the files that were loaded before. To date one, `touch` "
            "it and run again."
        )
    if changed or plan.must_publish or plan.readings.staged:
        _write_specs(request, lock, plan, changed)
    return plan


def _plan_for_fingerprint(request: Request, lock: WriteLock) -> Plan:
    fingerprint = current_fingerprint(request.warehouse, lock.settings, request.words_file)
    if fingerprint.words != lock.settings.get("words", ""):
        _check_words(fingerprint, request.warehouse)
    is_old = lock.settings.get("format_version") != str(FORMAT_VERSION)
    parses_again = (
        request.command == "rebuild" or fingerprint.parser != lock.settings.get("parser") or is_old
    )
    models_again = parses_again or fingerprint.model != lock.settings.get("model")
    must_publish = bool(lock.published) and (
        models_again or request.decide is not None or lock.has_unrecovered_log
    )
    return Plan(
        fingerprint, parses_again, models_again, must_publish, is_old and bool(lock.published)
    )


def _check_words(fingerprint: BuildFingerprint, warehouse: Path) -> None:
    from profilehouse.transforms.skills.vocabulary import load_vocabulary

    try:
        load_vocabulary(fingerprint.words)
    except ProfilehouseError as error:
        file = fingerprint.words_file or warehouse.with_name(WORDS_FILE)
        raise ProfilehouseError(f"{file}: {error}") from None


def _changed(files: list[SourceFile], lock: WriteLock, plan: Plan) -> list[SourceFile]:
    assert lock.published
    known = known_files(lock.published, doubt_unread=plan.parses_again) if files else {}
    erasures = read_erasures(lock.published)
    changed = []
    for file in files:
        seen = known.get(file.path) or (erasures and known.get(hidden_path(erasures, file.path)))
        if seen and seen[0] == file.stamp:
            plan.unchanged.append(seen)
        else:
            changed.append(file)
            plan.read_before += [seen] if seen else []
    return changed


def _write_specs(request: Request, lock: WriteLock, plan: Plan, changed: list[SourceFile]) -> None:
    plan.staged = lock.new_folder()
    staging = Staging(str(plan.staged))
    workers = request.worker_count
    limit = min(_LARGEST_BATCH_BYTES, request.worker_memory_mb * 10**6 // _MEMORY_PER_BYTE)
    specs: list[BatchSpec] = []
    if plan.parses_again and lock.published:
        specs += _specs_for_kept(lock, plan.staged, max(limit // PAGE_BYTES, 1))
    size = sum(map(_weight, changed))
    is_large = size >= BYTES_FOR_A_POOL or len(specs) > 1
    plan.needs_pool = workers > 1 and (is_large or bool(request.dask))
    known = known_hashes(lock.published, (f.path for f in changed)) if lock.published else {}
    for files, share, shares in _divided(changed, size, workers if plan.needs_pool else 1, limit):
        hashes = [content for file in files for content in known.get(file.path, ())]
        specs.append({"files": files, "share": share, "shares": shares, "known": hashes})

    common = {
        "words": plan.fingerprint.words,
        "captured_at": request.captured_at and request.captured_at.isoformat(),
        "part_bytes": limit,
    }
    plan.batches = [Batch(staging, number) for number in range(len(specs))]
    for batch, own in zip(plan.batches, specs, strict=True):
        staging.write_json(batch.spec, own | common)


def _specs_for_kept(lock: WriteLock, folder: Path, batch_size: int) -> Iterator[BatchSpec]:
    assert lock.published
    for part in range(stage_kept_texts(lock.published, folder, batch_size)):
        yield {
            kind: [
                file.relative_to(folder).as_posix()
                for file in (folder / kind / f"part={part}").glob("*.parquet")
            ]
            for kind in ("kept_captures", "kept_passages")
        }


def _weight(file: SourceFile) -> int:
    """Even an empty file costs something to open."""
    return 500 + file.size * (PACKED_RATIO if is_container(file.path) else 1)


def _divided(
    files: list[SourceFile], size: int, workers: int, limit: int
) -> Iterator[tuple[list[SourceFile], int, int]]:
    """Batches shrink toward the end, so that workers finish together. They share a large crawl."""
    batch: list[SourceFile] = []
    filled, left = 0, size
    smallest = min(size // workers, _LAST_BATCH_BYTES)
    for file in files:
        weight, target = _weight(file), min(max(left // workers, smallest), limit)
        if workers > 1 and weight > target and is_container(file.path):
            yield from (([file], share, workers) for share in range(workers))
            left -= weight
            continue
        batch.append(file)
        filled += weight
        if filled >= target:
            yield batch, 0, 1
            batch, left, filled = [], left - filled, 0
    if batch:
        yield batch, 0, 1
