"""Finds what is new, and divides it into batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from profilehouse.cycles import without_cycle_collection
from profilehouse.errors import ProfilehouseError
from profilehouse.flows.request import Request
from profilehouse.flows.staging import Batch, Staging
from profilehouse.sources.files import SourceFile, find_files
from profilehouse.sources.members import is_container
from profilehouse.warehouse.erasure import hidden_path, read_erasures
from profilehouse.warehouse.format import FORMAT_VERSION
from profilehouse.warehouse.kept import known_files, known_hashes, stage_kept_texts
from profilehouse.warehouse.recipe import WORDS_FILE, Recipe, current_recipe
from profilehouse.warehouse.turn import Turn

PAGE_BYTES = 6_000
BYTES_FOR_A_POOL = 12_000_000  # Below this, starting workers costs more than they save.
PACKED_RATIO = 4  # About how much an archive or crawl grows when it is read.
_MEMORY_PER_BYTE = 20  # A worker's memory for each byte of text in its batch, with room to spare.
_LARGEST_BATCH_BYTES = 32_000_000
_LAST_BATCH_BYTES = 4_000_000  # What the batches of a large load shrink to.

Orders = dict[str, Any]


@dataclass
class Plan:
    recipe: Recipe
    parses_again: bool
    models_again: bool
    must_publish: bool
    staged: Path | None = None
    batches: list[Batch] = field(default_factory=list)
    needs_pool: bool = False
    unchanged: list[tuple[str, int, int]] = field(default_factory=list)
    read_before: list[tuple[str, int, int]] = field(default_factory=list)


@without_cycle_collection()
def find_new_files(request: Request, turn: Turn) -> Plan:
    plan = _plan_for_recipe(request, turn)
    files = find_files(request.sources)
    if request.sources and not files and not request.allow_empty:
        message = (
            f"There are no files in {', '.join(request.sources)}. Save profile pages there as "
            "text, name another folder, or try `profilehouse demo`."
        )
        if not turn.published:
            raise ProfilehouseError(message)
        request.progress.tell(message)
    changed = _changed(files, turn, plan) if turn.published else files
    if request.captured_at and plan.unchanged:
        request.progress.tell(
            "--captured-at does not date the files that were loaded before. To date one, `touch` "
            "it and run again."
        )
    if changed or plan.must_publish:
        _write_orders(request, turn, plan, changed)
    return plan


def _plan_for_recipe(request: Request, turn: Turn) -> Plan:
    recipe = current_recipe(request.warehouse, turn.settings, request.words_file)
    if recipe.words != turn.settings.get("words", ""):
        _check_words(recipe, request.warehouse)
    parses_again = (
        request.command == "rebuild"
        or recipe.parser != turn.settings.get("parser")
        or turn.settings.get("format_version") != str(FORMAT_VERSION)
    )
    models_again = parses_again or recipe.model != turn.settings.get("model")
    must_publish = bool(turn.published) and (
        models_again or request.decide is not None or turn.has_unrecovered_log
    )
    return Plan(recipe, parses_again, models_again, must_publish)


def _check_words(recipe: Recipe, warehouse: Path) -> None:
    from profilehouse.transforms.skills.vocabulary import load_vocabulary

    try:
        load_vocabulary(recipe.words)
    except ProfilehouseError as error:
        file = recipe.words_file or warehouse.with_name(WORDS_FILE)
        raise ProfilehouseError(f"{file}: {error}") from None


def _changed(files: list[SourceFile], turn: Turn, plan: Plan) -> list[SourceFile]:
    assert turn.published
    known = known_files(turn.published, doubt_unread=plan.parses_again) if files else {}
    erasures = read_erasures(turn.published)
    changed = []
    for file in files:
        seen = known.get(file.path) or (erasures and known.get(hidden_path(erasures, file.path)))
        if seen and seen[0] == file.stamp:
            plan.unchanged.append(seen)
        else:
            changed.append(file)
            plan.read_before += [seen] if seen else []
    return changed


def _write_orders(request: Request, turn: Turn, plan: Plan, changed: list[SourceFile]) -> None:
    plan.staged = turn.new_folder()
    staging = Staging(str(plan.staged))
    workers = request.worker_count
    limit = min(_LARGEST_BATCH_BYTES, request.worker_memory_mb * 10**6 // _MEMORY_PER_BYTE)
    orders: list[Orders] = []
    if plan.parses_again and turn.published:
        orders += _orders_for_kept(turn, plan.staged, max(limit // PAGE_BYTES, 1))
    size = sum(map(_weight, changed))
    is_large = size >= BYTES_FOR_A_POOL or len(orders) > 1
    plan.needs_pool = workers > 1 and (is_large or bool(request.dask))
    known = known_hashes(turn.published, (f.path for f in changed)) if turn.published else {}
    for files, share, shares in _divided(changed, size, workers if plan.needs_pool else 1, limit):
        hashes = [content for file in files for content in known.get(file.path, ())]
        orders.append({"files": files, "share": share, "shares": shares, "known": hashes})

    common = {
        "words": plan.recipe.words,
        "captured_at": request.captured_at and request.captured_at.isoformat(),
        "part_bytes": limit,
    }
    plan.batches = [Batch(staging, number) for number in range(len(orders))]
    for batch, own in zip(plan.batches, orders, strict=True):
        staging.write_json(batch.orders, own | common)


def _orders_for_kept(turn: Turn, folder: Path, batch_size: int) -> Iterator[Orders]:
    assert turn.published
    for part in range(stage_kept_texts(turn.published, folder, batch_size)):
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
