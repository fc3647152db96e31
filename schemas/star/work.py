"""Each person's work by day, and whether they are still at it."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.star.commits import FACT_COMMIT
from profilehouse.schemas.star.keys import AGENT_COMMITS, CONTRIBUTOR_ID, REPO_ID


def _sum(name: str, meaning: str) -> Column:
    return count(name, meaning, is_required=True)


FACT_WORK = Table(
    "fact_work",
    (
        REPO_ID,
        CONTRIBUTOR_ID,
        FACT_COMMIT["month"].optional("The first day of the month."),
        FACT_COMMIT["day"].optional("The day of the commit, the merge or the review."),
        flag("is_counted", "False for copies of commits that count in another repository."),
        FACT_COMMIT["organization_id"].optional("Their employer, if they are credited a commit."),
        _sum("commits", "Non-merge commits that the person authored."),
        _sum("features", "Those that add a feature. It counts commits; pages, pieces of work."),
        _sum("fixes", "Those that fix a bug. It counts commits; pages, pieces of work."),
        Column("lines_added", "BIGINT", "The lines that those commits added."),
        Column("lines_deleted", "BIGINT", "The lines that those commits deleted."),
        _sum("ai_assisted_commits", "Those that declare an AI tool."),
        AGENT_COMMITS,
        _sum("inferred_commits", "Those of both kinds whose employer is inferred."),
        _sum("coauthored_commits", "Others' commits that credit the person. Not part of commits."),
        _sum("reviewed_commits", "Commits that they reviewed, by a trailer or on a forge."),
        _sum("merged_commits", "Commits that they brought to the default branch."),
        _sum("reviewed_requests", "Others' pull requests that they reviewed, if a forge was read."),
        _sum("merged_requests", "Pull requests that they merged there."),
    ),
    key=("repo_id", "contributor_id", "month", "day", "is_counted"),
)

FACT_PERSON_STATUS = Table(
    "fact_person_status",
    (
        CONTRIBUTOR_ID,
        Column(
            "last_work_day",
            "DATE",
            "When they last wrote, reviewed or merged. A page's month stands as its last day.",
        ),
        Column(
            "is_active",
            "BOOLEAN",
            "They worked in the 12 months up to as_of, and have not left. NULL if unknown.",
        ),
        Column(
            "is_quiet",
            "BOOLEAN",
            "They are active, but did no work in the last 3 months. NULL if unknown.",
        ),
        flag("has_left", "A roster or you say so, and they have not worked since."),
        flag(
            "has_history_ended",
            "They are quiet or inactive, but their repositories show under three months of it, "
            "as a clone that is behind would.",
        ),
        Column("as_of", "DATE", "The warehouse's newest day: of any work, or of a dated page."),
        Column("seen_until", "DATE", "The last day on which more work would have been seen."),
        Column("recent_since", "DATE", "The first day of the 12 months up to as_of."),
        Column("lately_since", "DATE", "The first day of the 3 months up to as_of."),
    ),
    key=("contributor_id",),
)
