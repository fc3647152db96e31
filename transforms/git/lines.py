"""Adds up the replay: who wrote the lines at the head, and what became of each change's lines."""

import polars as pl

from profilehouse.schemas.git.lines import CHANGE_OUTCOMES, HEAD_LINES
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.versions import CHANGE_KEY


@derives(HEAD_LINES)
def head_lines(replayed_changes: pl.DataFrame) -> pl.DataFrame:
    runs = _items(replayed_changes, "run_keys", "run_lengths")
    written = runs.join(replayed_changes.select("change_key", "sha"), on="change_key")
    return written.group_by(CHANGE_KEY).agg(pl.first("path", "sha"), pl.sum("lines"))


@derives(CHANGE_OUTCOMES)
def change_outcomes(replayed_changes: pl.DataFrame, file_changes: pl.DataFrame) -> pl.DataFrame:
    added = file_changes.filter(parent_number=0).select(CHANGE_KEY, "lines_added")
    outcomes = replayed_changes.select("change_key", "sha", "path", "present_path", "is_traced")
    outcomes = outcomes.join(added, on="change_key")
    for name, keys, counts in (
        ("surviving_lines", "run_keys", "run_lengths"),
        ("reworked_lines", "reworked_keys", "reworked_counts"),
    ):
        totals = _items(replayed_changes, keys, counts).group_by("change_key").agg(pl.sum("lines"))
        # A formatter can split a line in two, and two branches can each delete it.
        lines = pl.col("lines").fill_null(0).clip(upper_bound="lines_added")
        outcomes = outcomes.join(totals, on="change_key", how="left")
        outcomes = outcomes.with_columns(pl.when("is_traced").then(lines).alias(name)).drop("lines")
    return outcomes


def _items(replayed_changes: pl.DataFrame, keys: str, counts: str) -> pl.DataFrame:
    listed = replayed_changes.filter(pl.col(keys).list.len() > 0)
    return listed.select("path", change_key=keys, lines=counts).explode("change_key", "lines")
