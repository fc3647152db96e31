"""Who wrote the lines that are there now, and what became of each change."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.git.changes import CHANGE_ROLES
from profilehouse.schemas.git.lines import CHANGE_OUTCOMES
from profilehouse.schemas.star.commits import FACT_COMMIT
from profilehouse.schemas.star.keys import COMMIT_ID, PATH_ID, REPO_ID

FACT_REPO_READING = Table(
    "fact_repo_reading",
    (
        REPO_ID,
        Column(
            "recent_since",
            "DATE",
            "The first day of the 12 months up to the warehouse's newest day; if it is dormant, up "
            "to its own last work.",
        ),
        flag("has_whole_history", "It reaches back to the first commit."),
        flag(
            "has_all_lines",
            "It runs from the first commit to the head, and the clone held every version of 99% of "
            "the files of code, tests, docs and configuration.",
        ),
        flag("has_whole_year", "It reaches back to recent_since."),
        flag("has_tags", "It holds the tags and the declared owners, which version 1 lacks."),
    ),
    key=("repo_id",),
)

BRIDGE_PATH_AREA = Table(
    "bridge_path_area",
    (PATH_ID, Column("area", "VARCHAR", "A folder, such as src/parser. The top is ''.", True)),
    key=("path_id", "area"),
)

FACT_FILE_LINES = Table(
    "fact_file_lines",
    (
        PATH_ID,
        *FACT_COMMIT.pick("contributor_id credited_id"),
        count("lines", "The file's present lines that they wrote.", is_required=True),
    ),
    key=("path_id", "contributor_id", "credited_id"),
)

FACT_CHANGE_OUTCOME = Table(
    "fact_change_outcome",
    (
        COMMIT_ID,
        PATH_ID,
        PATH_ID.called("present_path_id", "Where the file is now, or where it was last."),
        CHANGE_ROLES["is_counted"],
        *CHANGE_OUTCOMES.pick("surviving_lines reworked_lines"),
    ),
    key=("commit_id", "path_id"),
)
