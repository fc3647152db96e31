"""Commits, the people on them, and the files that they change."""

from profilehouse.schemas.columns import Table, flag
from profilehouse.schemas.git.profile_files import GIT_COMMITS
from profilehouse.schemas.star.keys import CAPTURE_ID, CONTRIBUTOR_ID, REPO_ID

FACT_GIT_COMMIT = Table(
    "fact_git_commit",
    (
        CONTRIBUTOR_ID,
        REPO_ID,
        CAPTURE_ID,
        *GIT_COMMITS.pick("commit_key role"),
        GIT_COMMITS["month"].pointing_to("dim_month"),
        *GIT_COMMITS.pick("kind lines_added lines_deleted is_ai_assisted languages skills subject"),
        flag(
            "is_counted",
            "The one row that counts in its author's totals. It is false for a co-author's row, "
            "and for the same commit in a second fork.",
        ),
    ),
    key=("contributor_id", "repo_id", "commit_key"),
)
