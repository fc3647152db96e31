"""What shows that somebody knows a file, what a project declares of that, and its releases."""

from profilehouse.schemas.columns import Column, Table, count
from profilehouse.schemas.git.owners import OWNERS
from profilehouse.schemas.git.tags import RELEASE_TAGS
from profilehouse.schemas.star.keys import COMMIT_ID, CONTRIBUTOR_ID, PATH_ID, REPO_ID

ROLES = ("author", "director", "coauthor", "reviewer", "merger")

FACT_EVIDENCE = Table(
    "fact_evidence",
    (
        REPO_ID,
        COMMIT_ID,
        PATH_ID.called("path_id", "Where the file is now, or where it was last."),
        CONTRIBUTOR_ID,
        Column("role", "VARCHAR", f"Their part: {', '.join(ROLES)}.", True, one_of=ROLES),
        Column("day", "DATE", "The day of the commit, or for a merger the day of the merge."),
        Column("act_id", "BIGINT", "The commit's id, or one that a merge's commits share.", True),
        Column("share", "DOUBLE", "The file's share of the files that the commit wrote.", True),
        count("changed_lines", "The lines that the commit added to the file or deleted."),
        count(
            "surviving_lines", "For the author or director, the added lines that are at the head."
        ),
    ),
    key=("commit_id", "path_id", "contributor_id", "role"),
)

FACT_RELEASE = Table(
    "fact_release",
    (
        REPO_ID,
        *RELEASE_TAGS.pick("tag sha released_at is_prerelease"),
        CONTRIBUTOR_ID.optional(
            "Whoever made the tag, or else wrote its release commit. NULL if neither is known."
        ),
    ),
    key=("repo_id", "tag"),
)

_RULE_ID = Column("rule_id", "BIGINT", "One pattern in a file that declares owners.", True)

FACT_DECLARED_OWNER = Table(
    "fact_declared_owner",
    (
        REPO_ID,
        _RULE_ID,
        *OWNERS.pick("source line pattern position"),
        Column(
            "owner",
            "VARCHAR",
            "The @login, @team or name that the file gives. An address shows only its domain.",
            is_required=True,
        ),
        CONTRIBUTOR_ID.optional("Who that is. NULL for a team or a stranger."),
    ),
    key=("rule_id", "position"),
)

BRIDGE_PATH_RULE = Table("bridge_path_rule", (PATH_ID, _RULE_ID), key=("path_id", "rule_id"))
