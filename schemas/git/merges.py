"""How each commit came to the default branch."""

from profilehouse.schemas.columns import Column, DerivedTable
from profilehouse.schemas.git.keys import IDENTITY_KEY, SHA

MERGE_COLUMNS = (
    Column(
        "merge_sha",
        "VARCHAR",
        "For a merger, the merge that brought the commit to the default branch, or the commit "
        "itself if it was put there directly.",
    ),
    Column("merge_day", "DATE", "For a merger, the day on which they did that."),
)

COMMIT_MERGES = DerivedTable(
    "commit_merges",
    (SHA, IDENTITY_KEY.optional("The merger. NULL for a forge."), *MERGE_COLUMNS),
    key=("sha",),
)
