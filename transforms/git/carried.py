"""Tells new writing from code that a commit only carried here from another place or project."""

import polars as pl

from profilehouse.schemas.git.carried import CARRIED_CHANGES
from profilehouse.transforms.git.changes import BEYOND_TYPING
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.origins import LABELS
from profilehouse.transforms.git.versions import CHANGE_KEY

_LINES_OF_A_MOVE = 200
_FILES_OF_A_COPY = 10  # A few equal files are only boilerplate.
_SAYS_SO = (
    rf"{LABELS}(?:(?:mov|migrat|relocat|reorgani[sz]|restructur)(?:e|ed|es|ing)\b|split |extract "
    r"|(?:add|bring|cop[yi]|import|merge|transfer).* from .*\b(?:repo|repository|upstream)\b)"
)
_NAMES_ITS_SOURCE = (
    r"(?m)(?:^|\. )(?:Taken|Copied|Imported|Lifted|Borrowed|[A-Z]\w+ly (?:taken|copied)) from\s"
    r"|\b(?:code|files|sources|library|implementation) (?:is|are|was|were) (?:taken|copied) from\s"
)
_SAYS_UPDATE = rf"{LABELS}(?:updat|upgrad|sync|bump).*\b(?:bundled|vendored|third.party)\b"


@derives(CARRIED_CHANGES)
def carried_changes(
    change_roles: pl.DataFrame, file_changes: pl.DataFrame, commits: pl.DataFrame
) -> pl.DataFrame:
    """Renamed files, new ones whose lines came from elsewhere, and updates of bundled code."""
    blobs = file_changes.filter(parent_number=0).select(CHANGE_KEY, "old_blob", "new_blob")
    changes = change_roles.filter("is_counted").with_columns(CHANGE_KEY).join(blobs, "change_key")
    message, subject = pl.col("message"), pl.col("message").str.extract("(.*)")
    adding = commits.join(changes.filter(pl.col("old_blob").is_null()), on="sha", how="semi")
    moves = adding.filter(subject.str.contains(_SAYS_SO) | message.str.contains(_NAMES_ITS_SOURCE))
    said = commits.select(
        "sha",
        "position",
        says_so=pl.col("position").is_in(moves["position"].implode()),
        is_update=message.str.contains(_SAYS_UPDATE),
    )
    changes = changes.join(said, on="sha")
    is_new, added = pl.col("old_blob").is_null(), pl.col("counted_added")
    is_seen = is_new & (pl.col("position") > pl.col("position").min().over("new_blob"))
    changes = changes.with_columns(is_seen=is_seen).with_columns(
        arrived=(added * is_new).sum().over("position", "language"),
        left=((pl.col("counted_deleted") - added).clip(0)).sum().over("position", "language"),
        copies=pl.col("new_blob").filter("is_seen").n_unique().over("position"),
    )
    arrived, left = pl.col("arrived"), pl.col("left")
    is_split = (arrived >= _LINES_OF_A_MOVE) & (
        pl.col("says_so") | left.is_between(0.8 * arrived, 1.2 * arrived)
    )
    is_copy = pl.col("is_seen") & (pl.col("copies") >= _FILES_OF_A_COPY)
    # A first commit often holds its author's own work of months.
    is_huge = pl.when(pl.col("position") > 0).then(arrived).otherwise(added) >= BEYOND_TYPING
    is_brought = is_new & (is_split | is_copy | is_huge)
    is_renamed = pl.col("old_path").is_not_null()
    return changes.filter(is_brought | is_renamed | pl.col("is_update")).sort("position", "path")
