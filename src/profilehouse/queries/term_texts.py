"""Finds thousands of terms in all paths and subjects at once. It imports polars, which is slow."""

from collections.abc import Sequence

import polars as pl

from profilehouse.queries.terms import Term

_TERMS = pl.Schema({"pattern": pl.String(), "start": pl.List(pl.String)})


def naming(texts: pl.DataFrame, terms: Sequence[Term]) -> pl.DataFrame:
    """One pass finds the start of every term, so that a pattern is tried only where it may fit."""
    rows = [(term.pattern, term.starts) for term in terms]
    asked = pl.DataFrame(rows, _TERMS, orient="row").with_row_index("term")
    starts = asked.explode("start").drop_nulls()
    lowered = pl.col("text").str.to_lowercase()
    found = lowered.str.extract_many(starts["start"].unique().implode(), overlapping=True)
    return (
        texts.lazy()
        .with_columns(start=found.list.unique())
        .explode("start")
        .join(starts.lazy(), on="start")
        .sort("term")  # Only the latest patterns stay compiled.
        .collect()
        .filter(pl.col("text").str.contains(pl.col("pattern")))
        .select("term", "path_id", "commit_id")
        .unique()
    )
