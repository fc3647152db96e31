"""Skills and languages, and who has them."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.git.skills import CATEGORY, COMMIT_SKILLS
from profilehouse.schemas.spellings import SPELLINGS
from profilehouse.schemas.star.keys import COMMIT_ID, CONTRIBUTOR_ID, REPO_ID, SKILL_ID, SKILL_KIND

DIM_SKILL = Table(
    "dim_skill",
    (SKILL_ID, SKILL_KIND, *SPELLINGS.columns),
    key=("skill_id",),
    natural_key=("kind", "skill"),
)

BRIDGE_CONTRIBUTOR_SKILL = Table(
    "bridge_contributor_skill", (CONTRIBUTOR_ID, SKILL_ID), key=("contributor_id", "skill_id")
)

BRIDGE_REPO_SKILL = Table(
    "bridge_repo_skill",
    (CONTRIBUTOR_ID, REPO_ID, SKILL_ID),
    key=("contributor_id", "repo_id", "skill_id"),
)

BRIDGE_COMMIT_SKILL = Table(
    "bridge_commit_skill",
    (COMMIT_ID, SKILL_ID, COMMIT_SKILLS["weight"]),
    key=("commit_id", "skill_id"),
)

FACT_CONTRIBUTOR_SKILL = Table(
    "fact_contributor_skill",
    (
        CONTRIBUTOR_ID,
        REPO_ID,
        SKILL_ID,
        CATEGORY.optional(f"{CATEGORY.meaning} NULL for a skill of a version 1 profile file."),
        count("commits", "The commits credited to the person that show it.", is_required=True),
        count("files", "The files that show it. NULL from a version 1 profile file."),
        count("active_months", "The months with such a commit.", is_required=True),
        Column("first_month", "DATE", "The first of those months."),
        Column("last_month", "DATE", "The last of those months."),
        count(
            "rank",
            "Its place among the person's skills, or among their languages, over all "
            "repositories: first what sets them apart, then their kinds of work. NULL if the "
            "evidence is stray, and for the repository's own name.",
        ),
        flag("is_listed", "It is among the person's first 15 skills or 10 languages."),
    ),
    key=("contributor_id", "repo_id", "skill_id"),
)
