"""Links each change of a file to the versions that it was made from.

A version is a file as one commit left it. Versions are numbered from 0, each after its sources.
"""

import polars as pl

_SUBMODULE = "160000"
_FILE = ["path", "blob"]


def linked_changes(
    commits: pl.DataFrame, parents: pl.DataFrame, file_changes: pl.DataFrame
) -> pl.DataFrame:
    """One row for each version and parent, in order. `source` is the version in that parent."""
    changes = _numbered(commits, parents, file_changes)
    wanted = changes.select(
        "row", "parent_position", path=pl.coalesce("old_path", "path"), blob="old_blob"
    )
    # Looking back from the parent keeps out a later return to the same contents on another branch.
    sources = wanted.sort("parent_position").join_asof(
        _made(changes).select(*_FILE, "position", source="version", source_key="change_key"),
        left_on="parent_position",
        right_on="position",
        by=_FILE,
        check_sortedness=False,
    )
    return changes.hstack(sources.sort("row").select("source", "source_key"))


def versions_of(changes: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    """One row for each version, in order."""
    at_head = _made(changes).join(files, on=_FILE, how="semi")
    heads = at_head.group_by("path").agg(pl.max("version"))
    inputs = pl.struct("parent_number", "source_key", "is_ignored_revision", "has_hunks").hash()
    versions = changes.group_by("version", maintain_order=True).agg(
        pl.first("sha", "path", "change_key", "authored_at"),
        pl.all("has_hunks"),
        inputs_key=inputs.bitwise_xor().reinterpret(signed=True),
        lacks_source=(pl.col("old_blob").is_not_null() & pl.col("source").is_null()).any(),
    )
    versions = versions.with_columns(is_head=pl.col("version").is_in(heads["version"].implode()))
    versions = versions.with_columns(present_path=pl.col("path").gather(_ends(changes, versions)))
    return versions.with_columns(is_traced=_is_traced(files.join(heads, on="path", how="anti")))


def _numbered(
    commits: pl.DataFrame, parents: pl.DataFrame, file_changes: pl.DataFrame
) -> pl.DataFrame:
    places = commits.select(parent_sha="sha", parent_position="position")
    return (
        file_changes.lazy()
        .filter(pl.col("mode") != _SUBMODULE)
        .select("sha", "parent_number", "hunks", "lines_added", pl.col("^.*(path|blob)$"))
        .join(commits.lazy().drop("message", "faults"), on="sha")
        .join(parents.join(places, on="parent_sha").lazy(), on=["sha", "parent_number"], how="left")
        .sort("position", "path", "parent_number")
        .with_row_index("row")
        .with_columns(
            version=pl.struct("position", "path").rle_id(),
            change_key=pl.struct("sha", "path").hash().reinterpret(signed=True),
            parent_position=pl.col("parent_position").fill_null(pl.col("position") - 1),
            has_hunks=pl.col("lines_added").is_not_null()
            | pl.col("old_blob").eq_missing(pl.col("new_blob")),
        )
        .collect()
    )


def _made(changes: pl.DataFrame) -> pl.DataFrame:
    return changes.rename({"new_blob": "blob"}).drop("hunks").drop_nulls("blob")


def _ends(changes: pl.DataFrame, versions: pl.DataFrame) -> pl.Series:
    """The last version that each one leads to, which is one at the head if there is any."""
    ends, is_head = list(range(versions.height)), versions["is_head"].to_list()
    links = changes.select("version", "source").drop_nulls().reverse()
    for version, source in links.iter_rows():
        end, known = ends[version], ends[source]
        if known == source or is_head[end]:
            ends[source] = known if is_head[known] else end
    return pl.Series(ends, dtype=pl.UInt32)


def _is_traced(unreached: pl.DataFrame) -> pl.Expr:
    """What became of a change is unknown if there is a gap between it and the head."""
    version = pl.col("version")
    last_unread = version.filter(~pl.col("has_hunks")).max().over("present_path")
    last_unlinked = version.filter(pl.col("lacks_source")).max().over("present_path")
    return (
        (version > last_unread).fill_null(True)
        & (version >= last_unlinked).fill_null(True)
        & ~pl.col("present_path").is_in(unreached["path"].implode())
    )
