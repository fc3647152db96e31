"""Organizations."""

from profilehouse.schemas.columns import Column, Table
from profilehouse.schemas.star.keys import ORGANIZATION_ID

DIM_ORGANIZATION = Table(
    "dim_organization",
    (
        ORGANIZATION_ID,
        Column("organization", "VARCHAR", "The organization's domain, such as example.com.", True),
    ),
    key=("organization_id",),
    natural_key=("organization",),
)
