"""Places the files that a history had lost before it was merged into a folder of another."""

import polars as pl

_PATH, _PRESENT = pl.col("path"), pl.col("present_path")


def with_subtree_folders(
    versions: pl.DataFrame, commits: pl.DataFrame, parents: pl.DataFrame
) -> pl.DataFrame:
    """They belong where its other files went, and not to the host's folders of the same name.

    `end` is the last version that each one leads to.
    """
    if not (roots := roots_of(commits, parents)):
        return versions
    root, end = pl.col("root"), pl.col("end")
    placed = versions.with_columns(root=pl.col("sha").replace_strict(roots)).with_columns(
        has_arrived=(root.gather(end) != root) | pl.col("is_head").gather(end),
        folder=pl.when(("/" + _PRESENT).str.ends_with("/" + _PATH)).then(
            _PRESENT.str.strip_suffix(_PATH)
        ),
    )
    folder = pl.col("folder").filter("has_arrived").drop_nulls().mode().min().over(root)
    is_guest = root != roots[commits.sort("position")["sha"][-1]]
    is_lost = is_guest & ~pl.col("has_arrived") & ~_PRESENT.str.starts_with(folder)
    present = placed.select(pl.when(is_lost).then(folder + _PRESENT).otherwise(_PRESENT))
    return versions.with_columns(present_path=present.to_series())


def roots_of(commits: pl.DataFrame, parents: pl.DataFrame) -> dict[str, int]:
    """For each commit, the number of the one that starts its line. Empty if all have one start."""
    if commits.height - parents["sha"].n_unique() < 2:
        return {}
    first_parents = dict(parents.filter(parent_number=0).select("sha", "parent_sha").iter_rows())
    roots: dict[str, int] = {}
    for number, sha in enumerate(commits.sort("position")["sha"]):
        roots[sha] = roots.get(first_parents[sha], -1) if sha in first_parents else number
    return roots
