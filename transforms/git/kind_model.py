"""A linear model that guesses a commit's kind from its message, paths and sizes.

A commit is described by terms, such as "first:add" or "files:2". Each term has a weight for
feature and for fix, against other, and the kind with the largest sum wins.
benchmarks/commit_kinds.py learns the weights.
"""

from functools import cache
from importlib.resources import files

import polars as pl

from profilehouse.transforms.git.kind_terms import terms_of

WEIGHTS_FILE = "kind_weights.txt"


def guessed_kinds(commits: pl.DataFrame, file_changes: pl.DataFrame) -> pl.DataFrame:
    """`sha` and `guess`, for commits with a `message`, `plain` and `title`."""
    return kinds_by(_weights(), terms_of(commits, file_changes))


def kinds_by(weights: pl.DataFrame, terms: pl.LazyFrame) -> pl.DataFrame:
    feature, fix = pl.col("feature"), pl.col("fix")
    guess = (
        pl.when(pl.max_horizontal(feature, fix) <= 0)
        .then(pl.lit("other"))
        .when(feature > fix)
        .then(pl.lit("feature"))
        .otherwise(pl.lit("fix"))
    )
    # Whole numbers add up to the same sum in any order.
    scores = terms.join(weights.lazy(), on="term").group_by("sha").agg(feature.sum(), fix.sum())
    return scores.select("sha", guess=guess).collect()


@cache
def _weights() -> pl.DataFrame:
    text = files("profilehouse.transforms.git").joinpath(WEIGHTS_FILE).read_bytes()
    return pl.read_csv(text, separator=" ", comment_prefix="#")
