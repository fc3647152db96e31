"""Under which names each person is known, and who may be somebody else."""

from profilehouse.schemas.columns import Column, Table
from profilehouse.schemas.star.keys import CAPTURE_ID, CONTRIBUTOR_ID, REPO_ID

DIM_IDENTITY = Table(
    "dim_identity",
    (
        CAPTURE_ID,
        REPO_ID.optional("The repository in which it is used. NULL for a page."),
        Column("identity_name", "VARCHAR", "The name as the page or the commits give it."),
        Column("login", "VARCHAR", "The login in a forge's no-reply address."),
        Column("domain", "VARCHAR", "The address after its @. NULL for a page."),
        Column("evidence", "VARCHAR", "Why it is joined to the person's others. NULL if alone."),
    ),
    key=("capture_id",),
)

BRIDGE_POSSIBLE_DUPLICATE = Table(
    "bridge_possible_duplicate",
    (
        CONTRIBUTOR_ID,
        CONTRIBUTOR_ID.called("other_contributor_id", "The person who may be the same."),
        Column("reason", "VARCHAR", "The kind of evidence: see the page on who is who.", True),
        Column("seen_as", "VARCHAR", "The names in the evidence, if they are not those shown."),
    ),
    key=("contributor_id", "other_contributor_id"),
)

FACT_POSSIBLE_BOT = Table(
    "fact_possible_bot",
    (CONTRIBUTOR_ID, Column("signs", "VARCHAR[]", "What hints at automation.", is_required=True)),
    key=("contributor_id",),
)
