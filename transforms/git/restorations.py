"""Finds the changes that put back lines which an earlier change took out."""

from collections.abc import Iterator

import polars as pl

# A shorter file that appears under another name may be boilerplate, typed again.
_LINES_OF_A_MOVE = 10
_FOUND = {"version": pl.UInt32(), "source": pl.UInt32(), "row": pl.UInt32()}


def restorations(changes: pl.DataFrame, reverts: pl.DataFrame) -> pl.DataFrame:
    """Each such `version`, and the `source` version that held the lines.

    `row` is the change that took them out. It is NULL if the whole file is as it was then.
    `reverts` has the `position` of each revert, and of the commit that it `undoes`.
    """
    adding = changes.filter(~pl.col("is_merge"), pl.col("lines_added") > 0)
    edits = adding.drop_nulls("source")
    first_seen = changes.group_by("contents").agg(first=pl.min("version"))
    returns = edits.join(first_seen, on="contents").filter(pl.col("first") < pl.col("version"))
    undoing = edits.join(reverts.group_by("position").agg("undoes"), on="position")
    found: dict[int, list[tuple[int, int, int | None]]] = {}
    if not (returns.is_empty() and undoing.is_empty()):
        past = _Past(changes)
        for version, undoes in undoing.select("version", "undoes").rows():
            found[version] = [(version, *undone) for undone in past.before(version, undoes)]
        for version, first in returns.select("version", "first").rows():
            if (source := past.same_as(version, first)) is not None:
                found[version] = [(version, source, None)]
    edited = pl.DataFrame([row for rows in found.values() for row in rows], _FOUND, orient="row")
    return pl.concat([edited, _undeleted(adding, changes)], how="diagonal")


def _undeleted(adding: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """A new file that equals a deleted one is that file, whether or not the message says so."""
    deletions = changes.filter(pl.col("made").is_null()).drop_nulls("source")
    gone = deletions.select(
        "position", "source", made="wanted", contents=_of_source("contents", changes, deletions)
    )
    new = adding.filter(pl.col("wanted").is_null()).drop("source")
    found = pl.concat(
        files.join_asof(gone, on="position", by=same, check_sortedness=False).select(
            "version", "source"
        )
        for files, same in (
            (new, "made"),
            (new.filter(pl.col("lines_added") >= _LINES_OF_A_MOVE), "contents"),
        )
    )
    return found.drop_nulls().unique("version", keep="first")


def _of_source(column: str, changes: pl.DataFrame, wanted: pl.DataFrame) -> pl.Series:
    return changes[column].gather(changes["version"].search_sorted(wanted["source"], "left"))


class _Past:
    """Walks back through the versions that a file was made from, under whatever names."""

    def __init__(self, changes: pl.DataFrame) -> None:
        versions = changes["version"]
        self._starts = [*versions.is_first_distinct().arg_true().to_list(), len(versions)]
        self._sources = changes["source"].to_list()
        self._positions = changes["position"].to_list()
        self._contents, self._rows = changes["contents"], changes["row"]

    def same_as(self, version: int, first: int) -> int | None:
        """An earlier version with the same contents. None can be older than `first`."""
        contents = self._contents[self._starts[version]]
        earlier = self._walk(version, self._positions[self._starts[first]])
        return next((e for e in earlier if self._contents[self._starts[e]] == contents), None)

    def before(self, version: int, positions: list[int]) -> Iterator[tuple[int, int]]:
        """The source and the row of the file's change in each of these commits."""
        for earlier in self._walk(version, min(positions)):
            start = self._starts[earlier]
            if self._positions[start] in positions and self._sources[start] is not None:
                yield self._sources[start], self._rows[start]

    def _walk(self, version: int, oldest_position: int) -> Iterator[int]:
        seen, waiting = {None}, [version]
        for one in waiting:
            for source in self._sources[self._starts[one] : self._starts[one + 1]]:
                if source not in seen and self._positions[self._starts[source]] >= oldest_position:
                    seen.add(source)
                    waiting.append(source)
                    yield source
