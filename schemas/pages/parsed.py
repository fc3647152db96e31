"""The frames that a page is flattened into. Every row belongs to one capture."""

from profilehouse.schemas.columns import (
    CAPTURE_ID,
    IS_BOT,
    MONTH,
    MOST_LINES,
    NAME,
    NAME_KEY,
    ORGANIZATION,
    REPO,
    Column,
    Table,
    count,
    flag,
    percentage,
)

_FROM_GIT = "From git, it counts commits; on a page, pieces of work."
_OPINION = "The site's own judgement, from 0 to 100."
_LANGUAGES = Column("languages", "VARCHAR[]", "The list's languages. NULL if it is cut.")
_SKILLS = Column("skills", "VARCHAR[]", "The list's skills. NULL if it is cut.")

CONTRIBUTORS = Table(
    "contributors",
    (
        CAPTURE_ID,
        NAME,
        NAME_KEY,
        Column("summary_id", "BIGINT", "The kept passage that is the page's summary."),
        count("commits", "Commits in all, as reported.", is_required=True),
        count("features", f"Features in all. {_FROM_GIT}"),
        count("bugs", f"Bug fixes in all. {_FROM_GIT}"),
        percentage("feature_pct", "Features as a share of features and bugs."),
        Column(
            "lines_of_code",
            "BIGINT",
            "As the page reports it, which can be negative; from git, lines added plus lines "
            "deleted. One person's can outweigh everyone's, so prefer medians.",
            between=(-MOST_LINES, MOST_LINES),
        ),
        count("active_months", "Months with at least one commit."),
        count("network_size", "People in the same organization or in a shared repository."),
        ORGANIZATION,
        count("organization_size", "People of the network in the same organization."),
        count("shared_repo_size", "People of the network who only share a repository."),
        Column("members", "VARCHAR[]", "The members of the network that the page lists."),
        Column("mentions", "VARCHAR[]", "Repositories that the prose names and no card does."),
        Column("opening_key", "BIGINT", "A hash of the page from its name to its total.", True),
        IS_BOT,
        flag("has_all_months", "Every active month is known."),
        flag("has_all_repos", "Every repository is known."),
    ),
    key=("capture_id",),
)

COMMITS_PER_MONTH = Table(
    "commits_per_month",
    (
        CAPTURE_ID,
        MONTH,
        count("commits", "Commits in the month."),
        count("features", f"Features in the month. {_FROM_GIT}"),
        Column("narrative_id", "BIGINT", "The kept passage that is the month's narrative."),
    ),
    key=("capture_id", "month"),
)

REPOS = Table(
    "repos",
    (
        CAPTURE_ID,
        REPO,
        Column("first_month", "DATE", "The person's first month in the repository."),
        Column("last_month", "DATE", "The person's last month in the repository."),
        count("active_months", "Months in which the person committed to the repository."),
        _LANGUAGES,
        _SKILLS,
    ),
)

SKILLS = Table("skills", (CAPTURE_ID, _LANGUAGES, _SKILLS), key=("capture_id",))

QUALITY_METRICS = Table(
    "quality_metrics",
    (
        CAPTURE_ID,
        percentage("correctness_pct", f"Correctness. {_OPINION}"),
        percentage("maintainability_pct", f"Maintainability. {_OPINION}"),
        percentage("architecture_pct", f"Architecture. {_OPINION}"),
        percentage("performance_pct", f"Performance. {_OPINION}"),
        percentage("ai_usage_pct", f"AI usage. {_OPINION} 20 is its floor and may mean none."),
    ),
    key=("capture_id",),
)
