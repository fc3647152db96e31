"""Finds what is new, and divides it into batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from profilehouse.cycles import without_cycle_collection
from profilehouse.pipeline.source import Run
from profilehouse.pipeline.staging import Batch, Staging
from profilehouse.sources.files.files import SourceFile
from profilehouse.sources.files.members import is_container
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.erasure import hidden_path, read_erasures
from profilehouse.warehouse.kept import known_files, known_hashes, stage_kept_texts

PAGE_BYTES = 6_000
BYTES_FOR_A_POOL = 12_000_000  # Below this, starting workers costs more than they save.
PACKED_RATIO = 4  # About how much an archive or crawl grows when it is read.
_MEMORY_PER_BYTE = 20  # A worker's memory for each byte of text in its batch, with room to spare.
_LARGEST_BATCH_BYTES = 32_000_000
_LAST_BATCH_BYTES = 4_000_000  # What the batches of a large load shrink to.

BatchSpec = dict[str, Any]


@dataclass
class Plan:
    batches: list[Batch] = field(default_factory=list)
    needs_pool: bool = False
    unchanged: list[tuple[str, int, int]] = field(default_factory=list)
    read_before: list[tuple[str, int, int]] = field(default_factory=list)


@without_cycle_collection()
def find_new_files(run: Run) -> Plan:
    plan = Plan()
    changed = _changed(run, run.stored, plan) if run.stored and run.files else [*run.files]
    if run.request.captured_at and plan.unchanged:
        run.request.progress.tell(
            "--captured-at does not date the files that were loaded before. To date one, `touch` "
            "it and run again."
        )
    if changed or (run.derives_again and run.stored):
        _write_specs(run, plan, changed)
    return plan


def _changed(run: Run, stored: Connection, plan: Plan) -> list[SourceFile]:
    known = known_files(stored, doubt_unread=run.derives_again)
    erasures = read_erasures(stored)
    changed = []
    for file in run.files:
        seen = known.get(file.path) or (erasures and known.get(hidden_path(erasures, file.path)))
        if seen and seen[0] == file.stamp:
            plan.unchanged.append(seen)
        else:
            changed.append(file)
            plan.read_before += [seen] if seen else []
    return changed


def _write_specs(run: Run, plan: Plan, changed: list[SourceFile]) -> None:
    request, stored = run.request, run.stored
    staging = Staging(str(run.lock.new_folder()))
    workers = request.worker_count
    limit = min(_LARGEST_BATCH_BYTES, request.worker_memory_mb * 10**6 // _MEMORY_PER_BYTE)
    specs: list[BatchSpec] = []
    if run.derives_again and stored:
        specs += _specs_for_kept(stored, staging.folder, max(limit // PAGE_BYTES, 1))
    size = sum(map(_weight, changed))
    is_large = size >= BYTES_FOR_A_POOL or len(specs) > 1
    plan.needs_pool = workers > 1 and (is_large or bool(request.dask))
    known = known_hashes(stored, (file.path for file in changed)) if stored else {}
    for files, share, shares in _divided(changed, size, workers if plan.needs_pool else 1, limit):
        hashes = [content for file in files for content in known.get(file.path, ())]
        specs.append({"files": files, "share": share, "shares": shares, "known": hashes})

    common = {
        "words": run.words,
        "captured_at": request.captured_at and request.captured_at.isoformat(),
        "part_bytes": limit,
    }
    plan.batches = [Batch(staging, number) for number in range(len(specs))]
    for batch, own in zip(plan.batches, specs, strict=True):
        staging.write_json(batch.spec, own | common)


def _specs_for_kept(stored: Connection, folder: Path, batch_size: int) -> Iterator[BatchSpec]:
    for part in range(stage_kept_texts(stored, folder, batch_size)):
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
