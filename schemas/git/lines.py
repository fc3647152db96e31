"""Which change wrote each line, and what became of the lines of each change."""

from profilehouse.schemas.columns import Column, DerivedTable, count, flag
from profilehouse.schemas.git.keys import PATH, SHA

REPLAYED_CHANGES = DerivedTable(
    "replayed_changes",
    (
        Column("change_key", "BIGINT", "A hash of the commit and the path.", True),
        Column("inputs_key", "BIGINT", "A hash of all that its replay started from.", True),
        SHA,
        PATH,
        PATH.called("present_path", "Where the file is at the head, or where it was last."),
        flag("is_traced", "The reading holds this change's hunks, and all later ones in the file."),
        count("restored_lines", "The added lines that it only put back.", is_required=True),
        Column("reworked_keys", "BIGINT[]", "The recent changes whose lines it took out.", True),
        Column("reworked_counts", "INTEGER[]", "How many lines of each.", True),
        Column(
            "run_keys",
            "BIGINT[]",
            "For a file as it is at the head, the change that wrote each run of lines, from the "
            "top. It is NULL for a run that the reading cannot trace.",
        ),
        Column("run_lengths", "INTEGER[]", "The lines in each run."),
    ),
    key=("change_key",),
    is_reused=True,
)

HEAD_LINES = DerivedTable(
    "head_lines",
    (PATH, SHA, count("lines", "The file's lines that the commit wrote.", is_required=True)),
    key=("path", "sha"),
)

CHANGE_OUTCOMES = DerivedTable(
    "change_outcomes",
    (
        *REPLAYED_CHANGES.pick("sha path present_path"),
        count("surviving_lines", "The lines that it added and that are at the head."),
        count("reworked_lines", "The lines that it added and that went again within 21 days."),
    ),
    key=("sha", "path"),
)
