"""People, with their totals and months."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.git.changes import COMMIT_SIZES
from profilehouse.schemas.pages.parsed import COMMITS_PER_MONTH, CONTRIBUTORS, QUALITY_METRICS
from profilehouse.schemas.star.keys import (
    AGENT_COMMITS,
    CAPTURE_ID,
    CAPTURED_AT,
    CONTRIBUTOR_ID,
    CREDITED_COMMITS,
    MONTH,
    ORGANIZATION_ID,
    PASSAGE_ID,
    source,
)

DIM_CONTRIBUTOR = Table(
    "dim_contributor",
    (
        CONTRIBUTOR_ID,
        CONTRIBUTORS["name"],
        source("page or git: where the totals and months come from. The two are never added."),
        PASSAGE_ID.optional().called("summary_id", "The passage that is the page's summary."),
        Column("git_summary", "VARCHAR", "The summary of a person known only from git."),
        ORGANIZATION_ID.optional("Their employer at the end of their timeline."),
        Column("organization_source", "VARCHAR", "user, page or git: who says so."),
        *CONTRIBUTORS.pick("commits features bugs feature_pct lines_of_code active_months"),
        Column("first_month", "DATE", "The first active month. NULL unless all months are known."),
        Column("last_month", "DATE", "The last active month that a page or git shows."),
        *CONTRIBUTORS.pick("network_size organization_size shared_repo_size"),
        count("ai_assisted_commits", "The person's commits in git that declare an AI tool."),
        count(
            "coauthored_commits",
            "Others' commits in git that credit the person. Not part of commits.",
        ),
        CAPTURED_AT,
        *CONTRIBUTORS.pick("is_bot has_all_months has_all_repos"),
        flag("has_skills", "The profile's skill list is known."),
        flag("has_capped_skills", "The skill list is at its cap of 15: only the alphabet's start."),
        flag("has_scores", "All five scores are known."),
        COMMIT_SIZES["lines_added"].optional("From git, the added part of lines_of_code."),
        COMMIT_SIZES["lines_deleted"].optional("From git, the deleted part of lines_of_code."),
        AGENT_COMMITS,
        CREDITED_COMMITS.optional("commits, with agent_commits if the totals come from git."),
    ),
    key=("contributor_id",),
)

DIM_PASSAGE = Table(
    "dim_passage",
    (PASSAGE_ID, Column("passage", "VARCHAR", "A page's summary or narrative.", True)),
    key=("passage_id",),
    is_view=True,
)

FACT_CONTRIBUTOR_MONTH = Table(
    "fact_contributor_month",
    (
        CONTRIBUTOR_ID,
        MONTH,
        *COMMITS_PER_MONTH.pick("commits features"),
        PASSAGE_ID.optional().called("narrative_id", "The passage that is the month's narrative."),
        CAPTURE_ID.optional("The page that the month's counts come from. NULL from git."),
        Column("git_narrative", "VARCHAR", "The narrative of a person known only from git."),
        AGENT_COMMITS,
        ORGANIZATION_ID.optional("The employer in a page's month. From git, see fact_work."),
    ),
    key=("contributor_id", "month"),
)

FACT_QUALITY = Table(
    "fact_quality", (CONTRIBUTOR_ID, *QUALITY_METRICS.columns[1:]), key=("contributor_id",)
)
