"""Skills and languages, and who has them."""

from profilehouse.schemas.columns import Table
from profilehouse.schemas.frames import SPELLINGS
from profilehouse.schemas.star.keys import CONTRIBUTOR_ID, REPO_ID, SKILL_ID, SKILL_KIND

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
