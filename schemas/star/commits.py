"""Commits, the people on them, and the files that they change."""

from profilehouse.schemas.columns import MONTH, Column, Table, flag
from profilehouse.schemas.git.ai import COMMIT_AI
from profilehouse.schemas.git.changes import CHANGE_ROLES, COMMIT_SIZES
from profilehouse.schemas.git.keys import PATH, SHA
from profilehouse.schemas.git.messages import COMMIT_KINDS, COMMIT_ROLES, COMMIT_WORK
from profilehouse.schemas.git.reading import COMMITS
from profilehouse.schemas.git.reverts import REVERTED_BY
from profilehouse.schemas.star.keys import (
    COMMIT_ID,
    CONTRIBUTOR_ID,
    ORGANIZATION_ID,
    PATH_ID,
    REPO_ID,
    RUN_ID,
)

FACT_COMMIT = Table(
    "fact_commit",
    (
        COMMIT_ID,
        REPO_ID,
        SHA.optional("The commit's id in git. NULL if it came from a version 1 profile file."),
        Column("commit_key", "VARCHAR", "The same for a commit and its cherry-picks.", True),
        RUN_ID.called("run_id", "The run that first loaded it."),
        COMMITS["day"].pointing_to("dim_day"),
        MONTH.optional("The month of the author date. NULL if that is impossible.").pointing_to(
            "dim_month"
        ),
        *COMMITS.pick("authored_at committed_at"),
        CONTRIBUTOR_ID.optional("The author. NULL if they were forgotten."),
        CONTRIBUTOR_ID.optional().called(
            "credited_id", "The author, or the person who directed an agent that is the author."
        ),
        ORGANIZATION_ID.optional("The credited person's organization at the time."),
        Column(
            "is_organization_inferred",
            "BOOLEAN",
            "The organization is not that of the commit's address, nor your own word.",
        ),
        *COMMIT_KINDS.pick("subject kind declared_type"),
        COMMIT_WORK["work"],
        COMMIT_WORK["piece"].optional(),
        COMMIT_SIZES["files"].optional(),
        *COMMIT_SIZES.pick("lines_added lines_deleted"),
        COMMIT_AI["ai_tool"].optional(),
        COMMIT_AI["ai_role"].optional(),
        REVERTED_BY.optional(),
        flag("is_counted", "Of the forks that hold the commit, it counts in this one."),
        flag("is_automated", "It is credited to a bot, so it is in neither part of any share."),
        COMMIT_ID.called("original_id", "The commit that it is a copy of, or else itself."),
    ),
    key=("commit_id",),
)

BRIDGE_COMMIT_PERSON = Table(
    "bridge_commit_person",
    (COMMIT_ID, CONTRIBUTOR_ID, *COMMIT_ROLES.pick("role merge_sha merge_day")),
    key=("commit_id", "contributor_id", "role"),
)

DIM_PATH = Table(
    "dim_path",
    (
        PATH_ID,
        REPO_ID,
        PATH,
        Column("folder", "VARCHAR", "The folder that holds it; the top one is ''.", True),
        CHANGE_ROLES["language"],
        CHANGE_ROLES["role"].optional(),
        flag("is_at_head", "A file has this path now."),
    ),
    key=("path_id",),
)

FACT_FILE_CHANGE = Table(
    "fact_file_change",
    (
        COMMIT_ID,
        PATH_ID,
        PATH_ID.optional().called("old_path_id", "The path before a rename."),
        *CHANGE_ROLES.pick("language role lines_added lines_deleted"),
        *CHANGE_ROLES.pick("is_counted counted_added counted_deleted"),
    ),
    key=("commit_id", "path_id"),
)
