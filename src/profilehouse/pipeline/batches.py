"""A worker's job: extract one batch, flatten it, validate it and stage its frames."""

import gc
import io
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import count
from typing import Any, TypeVar

import polars as pl

from profilehouse.cycles import without_cycle_collection
from profilehouse.pipeline.staging import Batch, Staging
from profilehouse.schemas.frames import FILES, FIRST_SLOT
from profilehouse.sources.files.members import Member, read_members
from profilehouse.transforms.flatten import Flattener, Text
from profilehouse.transforms.git.profile_files import is_json, split_reading
from profilehouse.transforms.kept_text import content_hash, text_of
from profilehouse.transforms.pages.normalize import normalize
from profilehouse.transforms.skills.vocabulary import load_vocabulary
from profilehouse.transforms.validate import validated

Item = TypeVar("Item")

_CHUNK_BYTES = 600_000  # Parsed together: about a hundred pages.
_SLOTS_PER_BATCH = 1 << 32
_NO_FILE: dict[str, Any] = dict.fromkeys(FILES.names)


def read_batch(batch: Batch) -> int:
    """Gives the number of texts read. The frames go to the staging place."""
    spec = batch.staging.read_json(batch.spec)
    batch.begin()
    reader = _BatchReader(batch, spec)
    with without_cycle_collection():
        for members in _in_chunks(_members(spec), lambda member: len(member[0].text or "")):
            reader.add_members(members)
        for texts in _in_chunks(_kept_texts(batch.staging, spec), lambda kept: len(kept.text)):
            reader.add_texts(texts)
        reader.flush()
    return reader.texts


class _BatchReader:
    def __init__(self, batch: Batch, spec: dict[str, Any]) -> None:
        self.texts = 0
        self._batch = batch
        self._vocabulary = load_vocabulary(spec["words"])
        self._flattener = Flattener(self._vocabulary)
        self._seen = set(spec.get("known", ()))
        self._date = spec["captured_at"] and datetime.fromisoformat(spec["captured_at"])
        self._slots = count(FIRST_SLOT + batch.number * _SLOTS_PER_BATCH)
        self._parts = count()
        self._part_bytes = spec["part_bytes"]
        self._held = 0

    def add_members(self, members: list[tuple[Member, str, str]]) -> None:
        texts = [self._add_file(*member) for member in members]
        self.add_texts([text for text in texts if text])

    def _add_file(self, member: Member, file: str, stamp: str) -> Text | None:
        """Gives the member's text if it still has to be parsed."""
        row = _NO_FILE | {"path": member.path, "container": file, "problem": member.problem}
        row["stamp"] = None if member.is_transient else stamp
        self._flattener.rows["files"].append(row)
        if member.text is None:
            return None
        self.texts += 1
        text, layout, note = normalize(member.text)
        row["note"] = " ".join(filter(None, (member.note, note))) or None
        if is_json(text):
            text, row["captured_at"], row["repo_commits"] = split_reading(text)
            row["layout"] = ""
        else:
            row.update(url=member.url, captured_at=member.captured_at or self._date, layout=layout)
        content = row["content_hash"] = content_hash(text)
        if content in self._seen:
            return None
        self._seen.add(content)
        return Text(next(self._slots), text, content)

    def add_texts(self, texts: list[Text]) -> None:
        self._flattener.add(texts)
        self.texts += sum(text.content_hash is None for text in texts)
        # An archive's size does not tell how much it holds, so memory is bounded here too.
        self._held += sum(len(text.text) for text in texts)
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


def _members(spec: dict[str, Any]) -> Iterator[tuple[Member, str, str]]:
    for path, stamp, _ in spec.get("files", ()):
        for member in read_members(path, spec["share"], spec["shares"]):
            yield member, path, stamp


def _in_chunks(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        size += size_of(item) + 100
        if size >= _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    yield chunk


def _kept_texts(staging: Staging, spec: dict[str, Any]) -> Iterator[Text]:
    def rows(kind: str, *columns: str) -> Iterator[tuple[Any, ...]]:
        for name in spec.get(kind, ()):
            yield from pl.read_parquet(staging.read(name), columns=list(columns)).iter_rows()

    passages = dict(rows("kept_passages", "passage_id", "passage"))
    for capture_id, skeleton, ids in rows("kept_captures", "capture_id", "skeleton", "passage_ids"):
        yield Text(capture_id, text_of(skeleton, [passages[passage] for passage in ids]), None)
