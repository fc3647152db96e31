"""A worker's job: extract one batch, flatten it, validate it and stage its frames."""

import gc
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple, TypeVar

import polars as pl

from profilehouse.cycles import without_cycle_collection
from profilehouse.pipeline.staging import Batch, Staging
from profilehouse.schemas.pages.frames import FILES, FIRST_SLOT
from profilehouse.sources.files.members import Member, read_members
from profilehouse.sources.files.pages import PAGE_LIMIT
from profilehouse.transforms.flatten import Flattener, Text
from profilehouse.transforms.git.profile_files import is_json, split_reading, why_no_profile
from profilehouse.transforms.kept_text import content_hash, text_of
from profilehouse.transforms.pages.normalize import normalize
from profilehouse.transforms.pages.sections import NO_HEADING, could_be_page
from profilehouse.transforms.rows import Row
from profilehouse.transforms.skills.vocabulary import load_vocabulary
from profilehouse.transforms.validate import validated

Item = TypeVar("Item")

_CHUNK_BYTES = 600_000  # Parsed together: about a hundred pages.
_SLOTS_PER_BATCH = 1 << 32
_NO_FILE: Row = dict.fromkeys(FILES.names)
_LISTED_REJECTIONS = 100
_STUB_CHARACTERS = 500  # A file this short may be a page that was cut above its first heading.


class _Found(NamedTuple):
    member: Member
    file: str
    stamp: str
    position: int


def read_batch(batch: Batch) -> int:
    """Gives the number of texts read. The frames go to the staging place."""
    spec = batch.staging.read_json(batch.spec)
    batch.begin()
    reader = _BatchReader(batch, spec)
    with without_cycle_collection():
        for members in _in_chunks(_members(spec), lambda found: len(found.member.text or "")):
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
        self._listed: Counter[tuple[str, bool]] = Counter()
        self._unlisted: dict[tuple[str, bool], Row] = {}

    def add_members(self, members: list[_Found]) -> None:
        texts = map(self._add_file, members)
        self.add_texts([text for text in texts if text])

    def _add_file(self, found: _Found) -> Text | None:
        """Gives the member's text if it still has to be parsed."""
        member = found.member
        if member.text is None:
            self._add_rejected(found, member.problem, is_foreign=member.is_foreign)
            return None
        self.texts += 1
        text, layout, note = normalize(member.text)
        row = _file_row(found) | {"note": " ".join(filter(None, (member.note, note))) or None}
        if is_json(text):
            text, row["captured_at"], row["repo_commits"] = split_reading(text)
            row["layout"] = ""
        else:
            row.update(url=member.url, captured_at=member.captured_at or self._date, layout=layout)
        if problem := _why_not_kept(text, row):
            self._add_rejected(found, problem, is_foreign=True)
            return None
        content = row["content_hash"] = content_hash(text)
        self._flattener.rows["files"].append(row)
        if content in self._seen:
            return None
        self._seen.add(content)
        return Text(next(self._slots), text, content)

    def _add_rejected(self, found: _Found, problem: str | None, *, is_foreign: bool) -> None:
        """Past the limit, a member is only counted. sql/load/listed_files.sql joins the counts."""
        row = _file_row(found) | {"problem": problem}
        if found.member.path != found.file:
            row.update(is_foreign=is_foreign, position=found.position, members=1)
            kind = found.file, is_foreign
            self._listed[kind] += 1
            if self._listed[kind] > _LISTED_REJECTIONS:
                counter = self._unlisted.setdefault(kind, row | {"position": None, "members": 0})
                counter["members"] += 1
                return
        self._flattener.rows["files"].append(row)

    def add_texts(self, texts: list[Text]) -> None:
        self._flattener.add(texts)
        self.texts += sum(text.content_hash is None for text in texts)
        # An archive's size does not tell how much it holds, so memory is bounded here too.
        self._held += sum(len(text.text) for text in texts)
        if self._held > self._part_bytes:
            self.flush()

    def flush(self) -> None:
        part = f"{self._batch.number:06}-{next(self._parts):06}"
        self._flattener.rows["files"] += self._unlisted.values()
        for table, frame in validated(self._flattener.frames()).items():
            if frame.height:
                content = io.BytesIO()
                frame.write_parquet(content, compression="lz4", statistics=False)
                self._batch.staging.write(f"{table.name}.{part}.parquet", content.getvalue())
        self._flattener, self._held = Flattener(self._vocabulary), 0
        self._unlisted.clear()
        gc.collect(0)


def _members(spec: dict[str, Any]) -> Iterator[_Found]:
    for path, stamp, _, address in spec.get("files", ()):
        members = read_members(address or path, spec["share"], spec["shares"])
        for position, member in zip(count(spec["share"], spec["shares"]), members):
            yield _Found(member, path, stamp, position)


def _file_row(found: _Found) -> Row:
    stamp = None if found.member.is_transient else found.stamp
    return _NO_FILE | {"path": found.member.path, "container": found.file, "stamp": stamp}


def _why_not_kept(text: str, row: Row) -> str | None:
    """A text that no later parser could load would only be more for `forget` to search."""
    if not is_json(text):
        is_stub = len(text) < _STUB_CHARACTERS and row["path"] == row["container"]
        return None if is_stub or could_be_page(text) else NO_HEADING
    may_hold_a_page = len(text) <= PAGE_LIMIT and could_be_page(text)
    return None if row["captured_at"] or may_hold_a_page else why_no_profile(text)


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
