"""Finds the changes that put back lines which an earlier change took out."""

from collections.abc import Iterator

import polars as pl

from profilehouse.transforms.git.subtrees import roots_of

# A shorter file that appears under another name may be boilerplate, typed again.
_LINES_OF_A_MOVE = 10
_SAYS_SO = (
    r"(?i)^.*\b(revert|restor|undo|undelet|re-?add|reinstat|resurrect|roll ?back|back ?out"
    r"|(bring|put).* back)"
)
_FOUND = {"version": pl.UInt32(), "source": pl.UInt32(), "row": pl.UInt32()}


def restorations(
    changes: pl.DataFrame,
    commits: pl.DataFrame,
    parents: pl.DataFrame,
    commit_reverts: pl.DataFrame,
) -> pl.DataFrame:
    """Each such `version`, and the `source` version that held the lines.

    `row` is the change that took them out. It is NULL if the whole file is as it was then.
    """
    adding = changes.filter(~pl.col("is_merge"), pl.col("lines_added") > 0)
    edits = adding.drop_nulls("source")
    first_seen = changes.group_by("contents").agg(first=pl.min("version"))
    returns = edits.join(first_seen, on="contents").filter(pl.col("first") < pl.col("version"))
    reverts = commit_reverts.join(commits.select("sha", undoes="position"), on="sha")
    reverts = reverts.join(commits.select("position", reverted_by="sha"), on="reverted_by")
    said = adding.join(commits.filter(pl.col("message").str.contains(_SAYS_SO)), "position", "semi")
    undoing = edits.join(reverts.group_by("position").agg("undoes"), on="position")
    if not said.is_empty():
        undoing = pl.concat([undoing, _mirrors(said.join(reverts, "position", "anti"), changes)])
    found: dict[int, list[tuple[int, int, int | None]]] = {}
    if not (returns.is_empty() and undoing.is_empty()):
        past = _Past(changes)
        for version, undoes in undoing.select("version", "undoes").rows():
            found[version] = [(version, *undone) for undone in past.before(version, undoes)]
        for version, first in returns.select("version", "first").rows():
            if (source := past.same_as(version, first)) is not None:
                found[version] = [(version, source, None)]
    edited = pl.DataFrame([row for rows in found.values() for row in rows], _FOUND, orient="row")
    new = adding.filter(pl.col("wanted").is_null()).drop("source")
    files = [*_undeleted(new, said, changes), *_imported(new, changes, commits, parents)]
    if not files:
        return edited
    whole = pl.concat(each.select("version", "source") for each in files).drop_nulls()
    return pl.concat([edited, whole.unique("version", keep="first")], how="diagonal")


def _mirrors(said: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """Edits that are said to bring lines back, and that undo an earlier change's counts."""
    added, deleted = pl.col("lines_added"), pl.col("lines_deleted")
    edits = said.drop_nulls("source").filter(added - deleted >= _LINES_OF_A_MOVE)
    cuts = changes.filter(deleted - added >= _LINES_OF_A_MOVE, ~pl.col("is_merge")).select(
        "path_rank", undoes="position", lines_added=deleted, lines_deleted=added
    )
    found = edits.join(cuts, on=["path_rank", "lines_added", "lines_deleted"])
    earlier = found.filter(pl.col("undoes") < pl.col("position")).group_by("version")
    return edits.join(earlier.agg(pl.col("undoes").top_k(1)), on="version")


def _undeleted(
    new: pl.DataFrame, said: pl.DataFrame, changes: pl.DataFrame
) -> Iterator[pl.DataFrame]:
    """A new file that equals a deleted one is that file, whether or not the message says so.

    If it does, the same name and about the same length are enough.
    """
    deletions = changes.filter(pl.col("made").is_null()).drop_nulls("source")
    if deletions.is_empty():
        return
    gone = deletions.select(
        "position",
        "source",
        "path_rank",
        length="lines_deleted",
        made="wanted",
        contents=_of_source("contents", changes, deletions),
    )
    long = new.filter(pl.col("lines_added") >= _LINES_OF_A_MOVE)
    named = long.join(said, on="version", how="semi", maintain_order="left")
    for files, same in ((new, "made"), (long, "contents"), (named, "path_rank")):
        found = files.join_asof(gone, on="position", by=same, check_sortedness=False)
        is_as_long = (pl.col("length") / pl.col("lines_added")).is_between(0.9, 1.1)
        yield found.filter(is_as_long) if files is named else found


def _imported(
    new: pl.DataFrame, changes: pl.DataFrame, commits: pl.DataFrame, parents: pl.DataFrame
) -> Iterator[pl.DataFrame]:
    """Another history may be merged without its files, which a later commit puts in a folder."""
    if roots := roots_of(commits, parents):
        lines = commits.select("position", root=pl.col("sha").replace_strict(roots))
        earlier = changes.drop_nulls("contents").unique("contents", keep="first")
        earlier = earlier.join(lines, on="position").select(
            "contents", source="version", own="root"
        )
        found = new.join(lines, on="position").join(earlier, on="contents")
        yield found.filter(pl.col("root") != pl.col("own"))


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
