"""The frames that a raw git profile is flattened into."""

from profilehouse.schemas.columns import (
    CAPTURE_ID,
    IS_BOT,
    MOST_LINES,
    NAME,
    NAME_KEY,
    ORGANIZATION,
    REPO,
    Column,
    Table,
    flag,
)

GIT_PROFILES = Table(
    "git_profiles",
    (
        CAPTURE_ID,
        NAME,
        NAME_KEY,
        ORGANIZATION,
        IS_BOT,
        REPO,
        Column("repo_key", "VARCHAR", "Identifies the repository wherever it is moved.", True),
        Column("address_keys", "VARCHAR[]", "Hashes of the addresses, the main one first.", True),
        flag("is_shallow", "Read from a shallow clone, so older commits are missing."),
        Column("since", "DATE", "Commits before this day were left out of the reading."),
        Column("until", "DATE", "Commits after this day were left out of the reading."),
    ),
    key=("capture_id",),
)

_LEFT_OUT = "leaving out vendored, generated and lock files and pure renames"

GIT_COMMITS = Table(
    "git_commits",
    (
        CAPTURE_ID,
        Column("commit_key", "VARCHAR", "The same for a commit and its cherry-picks.", True),
        Column("role", "VARCHAR", "author or coauthor.", True, one_of=("author", "coauthor")),
        Column("month", "DATE", "The month of the author date. NULL if that is impossible."),
        Column(
            "kind", "VARCHAR", "feature, fix or other.", True, None, ("feature", "fix", "other")
        ),
        Column("lines_added", "BIGINT", f"Lines added, {_LEFT_OUT}.", between=(0, MOST_LINES)),
        Column("lines_deleted", "BIGINT", f"Lines deleted, {_LEFT_OUT}.", between=(0, MOST_LINES)),
        flag("is_ai_assisted", "An AI tool is named in a co-author trailer."),
        Column("languages", "VARCHAR[]", "The languages of the changed files.", True),
        Column("skills", "VARCHAR[]", "Skills that the changed files give evidence of.", True),
        Column("subject", "VARCHAR", "The subject, for the largest commits of a month only."),
    ),
    key=("capture_id", "commit_key", "role"),
)
