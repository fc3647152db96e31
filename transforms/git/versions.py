"""Links each change of a file to the versions that it was made from.

A version is a file as one commit left it. Versions are numbered from 0, each after its sources.
"""

import polars as pl

from profilehouse.transforms.git.restorations import restorations

_SUBMODULE = "160000"
# Stands for a commit and a path. Joining on it takes a third of the time.
CHANGE_KEY = pl.struct("sha", "path").hash().reinterpret(signed=True).alias("change_key")


def linked_changes(
    commits: pl.DataFrame,
    parents: pl.DataFrame,
    file_changes: pl.DataFrame,
    commit_reverts: pl.DataFrame,
) -> pl.DataFrame:
    """One row for each version and parent, in order. `source` is the version in that parent.

    After them come a version's restorations, which have no parent.
    """
    changes = _numbered(commits, parents, file_changes)
    made = changes.select("made", "position", source="version")
    wanted = changes.select("wanted", "parent_position").with_row_index().sort("parent_position")
    # Looking back from the parent keeps out a later return to the same contents on another branch.
    sources = wanted.join_asof(
        made.drop_nulls("made"),
        left_on="parent_position",
        right_on="position",
        by_left="wanted",
        by_right="made",
        check_sortedness=False,
    )
    changes = changes.hstack(sources.sort("index").select("source"))
    restoring = restorations(changes, commits, parents, commit_reverts)
    changes = pl.concat([changes, restoring], how="diagonal").sort("version", maintain_order=True)
    return changes.drop("contents", "lines_added", "lines_deleted")


def versions_of(
    changes: pl.DataFrame, file_changes: pl.DataFrame, files: pl.DataFrame
) -> pl.DataFrame:
    """One row for each version, in order."""
    files = files.select("path", made=_file_key("path", "blob"))
    heads = changes.join(files, on="made").group_by("path").agg(pl.max("version"))
    keys = changes.filter(pl.col("version").is_first_distinct())["change_key"]
    inputs = pl.struct(
        "parent_number",
        "is_ignored_revision",
        "has_hunks",
        "authored_at",  # A later commit can show that its clock was wrong.
        source=keys.gather(changes["source"]),
        is_whole=pl.col("row").is_null(),
    ).hash()
    versions = changes.with_columns(
        inputs_key=inputs.reinterpret(signed=True),
        lacks_source=pl.col("wanted").is_not_null() & pl.col("source").is_null(),
    )
    versions = versions.group_by("version", maintain_order=True).agg(
        pl.first("row", "change_key", "authored_at"),
        pl.all("has_hunks"),
        pl.any("lacks_source"),
        pl.col("inputs_key").bitwise_xor(),
    )
    versions = versions.hstack(file_changes.select("sha", "path")[versions["row"]])
    versions = versions.with_columns(is_head=pl.col("version").is_in(heads["version"].implode()))
    versions = versions.with_columns(end=_ends(changes, versions))
    versions = versions.with_columns(present_path=pl.col("path").gather("end"))
    return versions.with_columns(is_traced=_is_traced(files.join(heads, on="path", how="anti")))


def _numbered(
    commits: pl.DataFrame, parents: pl.DataFrame, file_changes: pl.DataFrame
) -> pl.DataFrame:
    """Only numbers are kept, to save memory. `row` leads back to `file_changes`."""
    places = commits.select("sha", "position")
    parent_places = parents.join(places, on="sha").join(
        places.rename({"position": "parent_position"}), left_on="parent_sha", right_on="sha"
    )
    changes = file_changes.with_row_index("row").select(
        "row",
        "parent_number",
        "lines_added",
        "lines_deleted",
        contents=pl.when(pl.col("new_blob").is_not_null()).then(pl.col("new_blob").hash()),
        position=pl.col("sha").replace_strict(places["sha"], places["position"]),
        path_rank=pl.col("path").rank("dense"),
        change_key=CHANGE_KEY,
        made=_file_key("path", "new_blob"),
        wanted=_file_key(pl.coalesce("old_path", "path"), "old_blob"),
        has_hunks=pl.col("lines_added").is_not_null()
        | pl.col("old_blob").eq_missing(pl.col("new_blob")),
    )
    return (
        changes.filter(file_changes["mode"] != _SUBMODULE)
        .cast({"position": places["position"].dtype})  # With no commits, it would be text.
        .join(
            commits.select("position", "is_merge", "is_ignored_revision", "authored_at"), "position"
        )
        .join(parent_places.drop("sha", "parent_sha"), ["position", "parent_number"], how="left")
        .sort("position", "path_rank", "parent_number")
        .with_columns(
            version=pl.col("change_key").rle_id(),
            parent_position=pl.col("parent_position").fill_null(pl.col("position") - 1),
        )
    )


def _file_key(path: str | pl.Expr, blob: str) -> pl.Expr:
    return pl.when(pl.col(blob).is_not_null()).then(pl.struct(path=path, blob=blob).hash())


def _ends(changes: pl.DataFrame, versions: pl.DataFrame) -> pl.Series:
    """The last version that each one leads to, which is one at the head if there is any."""
    ends, is_head = list(range(versions.height)), versions["is_head"].to_list()
    links = changes.select("version", "source").drop_nulls().reverse()
    for version, source in zip(links["version"].to_list(), links["source"].to_list(), strict=True):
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
