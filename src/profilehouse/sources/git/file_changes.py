"""Build the rows of a reading's `file_changes`, from several git processes at once."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import polars as pl

from profilehouse.schemas.git.reading import FILE_CHANGES
from profilehouse.sources.git.changes import SUBMODULE, Change, read_changes
from profilehouse.sources.git.contents import add_content_facts
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.imports import imports_in
from profilehouse.sources.git.patches import Pair, read_patches
from profilehouse.sources.git.text import digest, storable_path
from profilehouse.transforms.git.frames import frame_of
from profilehouse.transforms.rows import Row

Parents = Mapping[str, Sequence[str]]

BLOB_DIGITS = 16
# Each git process starts with a cold cache of deltas, so small batches cost a quarter more.
_SMALLEST_BATCH, _LARGEST_BATCH = 200, 2500
_MOST_WORKERS = 8


class Listing(NamedTuple):
    """What is known of a commit's changes as a whole."""

    files_key: str
    has_all_changes: bool


UNLISTED = Listing("", has_all_changes=False)


def read_file_changes(
    store: Git, parents: Parents
) -> Iterator[tuple[dict[str, Listing], pl.DataFrame]]:
    """The listings and the rows of these commits, a batch at a time."""
    # Git waits while its output is parsed, so one more than the cores keeps them all busy.
    workers = min((os.cpu_count() or 1) + 1, _MOST_WORKERS)
    size = min(max(len(parents) // (2 * workers) + 1, _SMALLEST_BATCH), _LARGEST_BATCH)
    items = list(parents.items())
    batches = [dict(items[start : start + size]) for start in range(0, len(items), size)]
    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(partial(_read_batch, store), batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _read_batch(store: Git, parents: Parents) -> tuple[dict[str, Listing], pl.DataFrame]:
    commits = read_changes(store, parents)
    rows = [(change, _row(sha, change)) for sha, changes in commits.items() for change in changes]
    rows.sort(key=lambda item: item[1]["path"])
    missing, large = store.out_of_reach({blob for change, _ in rows for blob in change.blobs})
    readable = []
    for change, row in rows:
        if not large.isdisjoint(change.blobs):
            row["hunks"] = []  # It has no lines, like a binary file.
        elif missing.isdisjoint(change.blobs) or row["old_blob"] == row["new_blob"]:
            readable.append((change, row))
    _add_patches(store, readable)
    add_content_facts(store, [item for item in readable if len(parents[item[1]["sha"]]) < 2])
    incomplete = {row["sha"] for _, row in rows if row["hunks"] is None}
    listings = {
        sha: Listing(_files_key(changes), sha not in incomplete) for sha, changes in commits.items()
    }
    frame = frame_of(FILE_CHANGES, (row for _, row in rows))
    return dict.fromkeys(parents, UNLISTED) | listings, frame


def _row(sha: str, change: Change) -> Row:
    old, new, last = change.old, change.new, change.last
    return {
        "sha": sha,
        "parent_number": change.parent_number,
        "path": storable_path(last.path),
        "old_path": storable_path(old.path) if old and old.path != last.path else None,
        "old_blob": old and old.blob[:BLOB_DIGITS],
        "new_blob": new and new.blob[:BLOB_DIGITS],
        "mode": last.mode,
        "hunks": None,
        "imports": [],
    }


def _add_patches(store: Git, rows: list[tuple[Change, Row]]) -> None:
    waiting: dict[Pair, list[tuple[Change, Row]]] = defaultdict(list)
    for change, row in rows:
        pair = _pair(change)
        if pair[0] == pair[1]:
            row |= _counts(_with_submodules(change, []))
        else:
            waiting[pair].append((change, row))
    for pair, patch in read_patches(store, list(waiting)):
        for change, row in waiting[pair]:
            hunks = _with_submodules(change, patch.hunks)
            row |= {"hunks": []} if patch.is_binary else _counts(hunks)
            if row.get("lines_added"):
                row["imports"] = imports_in(row["path"], patch.added)


def _pair(change: Change) -> Pair:
    old, new = (
        each.blob if each and each.mode != SUBMODULE else None for each in (change.old, change.new)
    )
    return old, new


def _with_submodules(change: Change, hunks: list[int]) -> list[int]:
    """Git shows a submodule as a file of one line, which names its commit."""
    old, new = (bool(each and each.mode == SUBMODULE) for each in (change.old, change.new))
    if not (old or new) or (change.old and change.new and change.old.blob == change.new.blob):
        return hunks
    deleted, added = sum(hunks[1::4]) + old, sum(hunks[3::4]) + new
    return [min(deleted, 1), deleted, min(added, 1), added]


def _counts(hunks: list[int]) -> Row:
    return {"hunks": hunks, "lines_deleted": sum(hunks[1::4]), "lines_added": sum(hunks[3::4])}


def _files_key(changes: list[Change]) -> str:
    versions = (version for change in changes for version in (change.old, change.new) if version)
    names = {each.path.rpartition(b"/")[2].decode(errors="surrogateescape") for each in versions}
    return digest(*sorted(names), length=16)
