"""When each pull request was ready for review. Time as a draft is no waiting."""

import polars as pl


def ready_spells(pulls: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    changes = events.filter(pl.col("event").is_in(["ready", "draft"])).sort("position")
    changes = changes.select("number", "happened_at", is_ready=pl.col("event") == "ready")
    # A forge does not say how a request was opened, but its first change shows it.
    first = changes.unique("number", keep="first")
    openings = pulls.join(first, on="number", how="left").select(
        "number", happened_at="opened_at", is_ready=~pl.coalesce("is_ready", "is_draft")
    )
    is_ready = pl.col("is_ready")
    return (
        pl.concat([openings, changes])
        .sort("number", maintain_order=True)
        .filter(is_ready.ne_missing(is_ready.shift().over("number")))
        .with_columns(draft_at=pl.col("happened_at").shift(-1).over("number"))
        .filter(is_ready)
        .rename({"happened_at": "ready_at"})
    )
