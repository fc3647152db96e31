"""Replays the kept hunks to find which change wrote each line, as git blame does.

Unlike blame, it gives lines that are put back to those who wrote them.

A run replays only the new changes. Each starts from the file as the last run left it, or else,
as on a branch that left long ago, from that one file's own history.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from profilehouse.schemas.git.lines import REPLAYED_CHANGES
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.clocks import with_right_clocks
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.hunks import UNKNOWN, Lines, lines_by, merged, patched, put_back
from profilehouse.transforms.git.subtrees import with_subtree_folders
from profilehouse.transforms.git.versions import linked_changes, versions_of

REWORK_SECONDS = 21 * 24 * 60 * 60
_RESULTS = ["restored_lines", "reworked_keys", "reworked_counts", "run_keys", "run_lengths"]
_CHUNK = 20_000  # Results wait as Python objects for this many versions, which bounds the memory.


@derives(REPLAYED_CHANGES)
def replayed_changes(
    commits: pl.DataFrame,
    parents: pl.DataFrame,
    file_changes: pl.DataFrame,
    files: pl.DataFrame,
    clock_corrections: pl.DataFrame,
    commit_reverts: pl.DataFrame,
    previous_replayed_changes: pl.DataFrame,
) -> pl.DataFrame:
    commits = with_right_clocks(commits, clock_corrections)
    changes = linked_changes(commits, parents, file_changes, commit_reverts)
    versions = with_subtree_folders(versions_of(changes, file_changes, files), commits, parents)
    versions = _with_results(versions, previous_replayed_changes)
    due = changes.filter(_to_replay(changes, versions).gather(changes["version"]))
    results = _Replay(versions, due).results(file_changes["hunks"])
    kept = versions.select("version", *_RESULTS).join(results, on="version", how="anti")
    results = pl.concat([kept, results]).sort("version").select(_RESULTS)
    return versions.with_columns(results).with_columns(
        pl.when("is_head").then(name).alias(name) for name in ("run_keys", "run_lengths")
    )


def _with_results(versions: pl.DataFrame, previous: pl.DataFrame) -> pl.DataFrame:
    """Adds the last run's results, unless the past has changed: a clone was deepened, say."""
    both = previous.select("change_key", "inputs_key").join(
        versions.select("change_key", inputs_key_now="inputs_key"), on="change_key"
    )
    if (both["inputs_key"] != both["inputs_key_now"]).any():
        previous = previous.clear()
    results = previous.select("change_key", *_RESULTS)
    return versions.join(results, on="change_key", how="left", maintain_order="left")


def _to_replay(changes: pl.DataFrame, versions: pl.DataFrame) -> pl.Series:
    """The versions that lack a result, and those that they need, back to ones that were kept."""
    is_kept = versions["run_keys"].is_not_null()
    is_due = versions["reworked_keys"].is_null() | (versions["is_head"] & ~is_kept)
    links = changes.select("version", "source").drop_nulls()
    links = links.filter(~(is_kept | is_due).gather(links["source"]))
    children, sources = links["version"].to_list(), links["source"].to_list()
    waiting, needed = links.filter(is_due.gather(links["version"]))["source"].to_list(), set()
    while waiting:
        if (version := waiting.pop()) not in needed:
            needed.add(version)
            waiting += sources[bisect_left(children, version) : bisect_right(children, version)]
    return is_due | versions["version"].is_in(list(needed))


class _Replay:
    """Holds a version's lines only until the last change that starts from them."""

    def __init__(self, versions: pl.DataFrame, changes: pl.DataFrame) -> None:
        self._changes = changes
        # The last item of each list stands for UNKNOWN, which is -1.
        self._keys: list[Any] = [*versions["change_key"].to_list(), None]
        self._times: list[Any] = [*versions["authored_at"].dt.epoch("s").to_list(), None]
        self._is_head = versions["is_head"].to_list()
        self._uses = Counter(changes["source"].drop_nulls().to_list())
        self._files = dict(_kept_files(versions, changes["source"]))

    def results(self, hunks: pl.Series) -> pl.DataFrame:
        types = polars_schema(REPLAYED_CHANGES)
        schema = {"version": pl.UInt32()} | {name: types[name] for name in _RESULTS}
        chunks = self._changes.with_columns(chunk=pl.col("version") // _CHUNK).partition_by("chunk")
        frames = (pl.DataFrame(list(self._replay(chunk, hunks)), schema) for chunk in chunks)
        return pl.concat([pl.DataFrame(schema=schema), *frames])

    def _replay(self, changes: pl.DataFrame, all_hunks: pl.Series) -> Iterator[dict[str, Any]]:
        rows = changes.select(
            "version",
            "source",
            "is_merge",
            "is_ignored_revision",
            hunks=pl.when(pl.col("has_hunks").fill_null(pl.col("row").is_not_null())).then(
                all_hunks.gather(changes["row"]).fill_null([])
            ),
        ).iter_rows()
        for version, sides in groupby(rows, itemgetter(0)):
            (_, source, is_merge, is_ignored, hunks), *others = sides
            lines, removed = self._patch(version, source, hunks, is_ignored)
            added = lines.count(version) if others and not is_merge else 0
            for _, source, _, _, other_hunks in others:
                if is_merge:
                    other, _ = self._patch(version, source, other_hunks, is_ignored)
                    lines = merged(lines, other, hunks or (), version)
                elif other_hunks is None:
                    lines = merged(lines, self._take(source), hunks, version)
                else:
                    lines = put_back(lines, hunks, self._take(source), other_hunks, version)
            if self._uses.get(version):
                self._files[version] = lines
            reworked = {} if is_merge else self._recent(removed, version)
            result = {
                "version": version,
                "restored_lines": added and added - lines.count(version),
                "reworked_keys": list(reworked),
                "reworked_counts": list(reworked.values()),
            }
            yield result | self._runs(lines) if self._is_head[version] else result

    def _patch(
        self, version: int, source: int | None, hunks: list[int] | None, is_ignored: bool
    ) -> tuple[Lines, Lines]:
        old = array("i") if source is None else self._take(source)
        if hunks is None:
            return array("i"), array("i")
        return patched(old, hunks, version, is_ignored)

    def _take(self, version: int) -> Lines:
        self._uses[version] -= 1
        return self._files[version] if self._uses[version] else self._files.pop(version)

    def _recent(self, removed: Lines, version: int) -> dict[int, int]:
        """How many of the removed lines each recent change wrote."""
        times = self._times
        if not removed or times[version] is None:
            return {}
        since = times[version] - REWORK_SECONDS
        recent = [one for one in sorted(set(removed)) if (times[one] or 0) >= since]
        return {self._keys[one]: removed.count(one) for one in recent if one != UNKNOWN}

    def _runs(self, lines: Lines) -> dict[str, list[int]]:
        runs = [(self._keys[version], len(list(run))) for version, run in groupby(lines)]
        return {"run_keys": [key for key, _ in runs], "run_lengths": [n for _, n in runs]}


def _kept_files(versions: pl.DataFrame, wanted: pl.Series) -> Iterator[tuple[int, Lines]]:
    kept = versions.filter(pl.col("version").is_in(wanted.implode())).drop_nulls("run_keys")
    if kept.is_empty():
        return
    numbers = pl.element().replace_strict(
        versions["change_key"], versions["version"].cast(pl.Int32), default=UNKNOWN
    )
    runs = kept.select("version", pl.col("run_keys").list.eval(numbers), "run_lengths")
    for version, writers, lengths in runs.iter_rows():
        lines = array("i")
        for writer, length in zip(writers, lengths, strict=True):
            lines += lines_by(writer, length)
        yield version, lines
