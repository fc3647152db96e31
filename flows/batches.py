"""A worker's job: extract one batch, flatten it, validate it and stage its frames."""

import gc
import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any

import polars as pl

from profilehouse.flows.staging import Batch, Staging
from profilehouse.sources.members import Member, read_members
from profilehouse.transforms.flatten import Flattener
from profilehouse.transforms.git_profile import is_json, split_reading
from profilehouse.transforms.kept_text import content_hash, text_of
from profilehouse.transforms.normalize import normalize
from profilehouse.transforms.skills.vocabulary import load_vocabulary
from profilehouse.transforms.validate import validated
from profilehouse.warehouse.load import FIRST_SLOT

_SLOTS_PER_BATCH = 1 << 32
# As an address, any of these would make one person of everybody.
_NO_URL = frozenset(("", "-", "?", "n/a", "na", "nan", "none", "null", "unknown", "about:blank"))


def read_batch(batch: Batch) -> int:
    """Gives the number of texts read. The frames go to the staging place."""
    orders = batch.staging.read_json(batch.orders)
    batch.begin()
    reader = _BatchReader(batch, orders)
    with _without_cycle_collection():
        for path, stamp, _ in orders.get("files", ()):
            for member in read_members(path, orders["share"], orders["shares"]):
                reader.add_member(member, path, stamp)
        for capture_id, text in _kept_texts(batch.staging, orders):
            reader.add_kept(capture_id, text)
        reader.flush()
    return reader.texts


class _BatchReader:
    def __init__(self, batch: Batch, orders: dict[str, Any]) -> None:
        self.texts = 0
        self._batch = batch
        self._vocabulary = load_vocabulary(orders["words"])
        self._flattener = Flattener(self._vocabulary)
        self._seen = set(orders.get("known", ()))
        self._date = orders["captured_at"] and datetime.fromisoformat(orders["captured_at"])
        self._slots = count(FIRST_SLOT + batch.number * _SLOTS_PER_BATCH)
        self._parts = count()
        self._part_bytes = orders["part_bytes"]
        self._held = 0

    def add_member(self, member: Member, file: str, stamp: str) -> None:
        source = (member.path, file, None if member.may_pass else stamp)
        if member.text is None:
            self._flattener.rows["files"].append((*source, *[None] * 3, member.problem, None, None))
            return
        text, layout, note = normalize(member.text)
        url, captured_at = _address(member.url), member.captured_at or self._date
        if is_json(text):
            (text, captured_at), url, layout = split_reading(text), None, ""
        content = content_hash(text)
        note = " ".join(filter(None, (member.note, note))) or None
        self._flattener.rows["files"].append(
            (*source, content, url, captured_at, None, note, layout)
        )
        if content not in self._seen:
            self._seen.add(content)
            self._flattener.add(next(self._slots), text, content)
        self._count(text)

    def add_kept(self, capture_id: int, text: str) -> None:
        self._flattener.add(capture_id, text, None)
        self._count(text)

    def _count(self, text: str) -> None:
        """An archive's size does not tell how much it holds, so memory is bounded here too."""
        self.texts += 1
        self._held += len(text)
        if self._held > self._part_bytes:
            self.flush()

    def flush(self) -> None:
        part = f"{self._batch.number:06}-{next(self._parts):06}"
        for table, frame in validated(self._flattener.frames()).items():
            if frame.height:
                content = io.BytesIO()
                frame.write_parquet(content, compression="lz4", statistics=False)
                self._batch.staging.write(f"{table.name}.{part}.parquet", content.getvalue())
        self._flattener, self._held = Flattener(self._vocabulary), 0
        gc.collect(0)


def _address(url: str | None) -> str | None:
    address = (url or "").strip().rstrip("/")
    return None if address.lower() in _NO_URL else address


def _kept_texts(staging: Staging, orders: dict[str, Any]) -> Iterator[tuple[int, str]]:
    def rows(kind: str, *columns: str) -> Iterator[tuple[Any, ...]]:
        for name in orders.get(kind, ()):
            yield from pl.read_parquet(staging.read(name), columns=list(columns)).iter_rows()

    passages = dict(rows("kept_passages", "passage_id", "passage"))
    for capture_id, skeleton, ids in rows("kept_captures", "capture_id", "skeleton", "passage_ids"):
        yield capture_id, text_of(skeleton, [passages[passage_id] for passage_id in ids])


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Rows hold no cycles, and searching them for some would cost a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
