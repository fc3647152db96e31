"""Each commit's files, written lines and languages."""

import polars as pl

from profilehouse.schemas.git.changes import COMMIT_SIZES
from profilehouse.transforms.git.derivation import derives


@derives(COMMIT_SIZES)
def commit_sizes(change_roles: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    is_known = ~pl.col("counted_added").has_nulls()
    sizes = change_roles.group_by("sha").agg(
        files=pl.len(),
        lines_added=pl.when(is_known).then(pl.sum("counted_added")),
        lines_deleted=pl.when(is_known).then(pl.sum("counted_deleted")),
        languages=pl.col("language").filter("shows_language").unique().sort(),
    )
    zero_if_empty = pl.when(pl.col("files").is_null() & pl.col("has_all_changes")).then(0)
    return (
        commits.filter(~pl.col("is_merge"))
        .join(sizes, on="sha", how="left", maintain_order="left")
        .with_columns(
            pl.col("lines_added", "lines_deleted").fill_null(zero_if_empty),
            pl.col("files").fill_null(0),
            pl.col("languages").fill_null([]),
        )
    )
