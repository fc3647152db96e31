"""The commits whose dates come from a wrong clock."""

from profilehouse.schemas.columns import Column, DerivedTable
from profilehouse.schemas.git.keys import SHA

CLOCK_CORRECTIONS = DerivedTable(
    "clock_corrections",
    (
        SHA,
        Column("day", "DATE", "The corrected day. NULL if the author's date is right."),
        Column("authored_at", "TIMESTAMP", "The corrected author time, in UTC, likewise."),
        Column("committed_at", "TIMESTAMP", "The corrected commit time. NULL if it is right."),
    ),
    key=("sha",),
)
