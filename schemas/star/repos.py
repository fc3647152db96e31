"""Repositories, and who contributed to them."""

from profilehouse.schemas.columns import REPO, Column, Table, count, flag
from profilehouse.schemas.pages.parsed import REPOS
from profilehouse.schemas.star.keys import CONTRIBUTOR_ID, MONTH, REPO_ID, source

DIM_REPO = Table(
    "dim_repo",
    (
        REPO_ID,
        REPO,
        Column("owner", "VARCHAR", "The part of the name before the slash."),
        Column("repo_name", "VARCHAR", "The part of the name after the slash."),
        flag("is_read_from_git", "Its history was read from git."),
        flag(
            "is_partly_read",
            "It was read from a shallow clone, or with --since or --until, or some of its commits "
            "are missing.",
        ),
        Column(
            "missing_commits",
            "BIGINT",
            "Commits of its latest reading whose authors are forgotten, or whose files did not "
            "load.",
        ),
        Column("as_of", "DATE", "The day of its newest commit. NULL unless it has a reading."),
        Column("last_work_day", "DATE", "When a person last worked in it. Bots do not count."),
        Column(
            "is_dormant",
            "BOOLEAN",
            "Nobody worked in it in the 12 months up to the warehouse's newest day, so its answers "
            "are as of last_work_day. NULL unless it has a reading.",
        ),
        Column("url", "VARCHAR", "Its page on a forge, from its remote. NULL if it has none."),
    ),
    key=("repo_id",),
)

BRIDGE_CONTRIBUTOR_REPO = Table(
    "bridge_contributor_repo",
    (
        CONTRIBUTOR_ID,
        REPO_ID,
        *REPOS.pick("first_month last_month active_months"),
        source("page for a card, or git."),
    ),
    key=("contributor_id", "repo_id"),
)

BRIDGE_REPO_MENTION = Table(
    "bridge_repo_mention",
    (CONTRIBUTOR_ID, REPO_ID.optional("The repository, if somebody has a card for it."), REPO),
    key=("contributor_id", "repo"),
)

FACT_REPO_MONTH = Table(
    "fact_repo_month",
    (
        CONTRIBUTOR_ID,
        MONTH,
        REPO_ID.optional("The repository. NULL for commits that cannot be placed."),
        count("commits", "The month's commits that belong there for certain."),
    ),
    key=("contributor_id", "month", "repo_id"),
)
