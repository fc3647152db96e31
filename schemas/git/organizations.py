"""The organizations that addresses show."""

from profilehouse.schemas.columns import ORGANIZATION, DerivedTable
from profilehouse.schemas.git.keys import IDENTITY_KEY

IDENTITY_ORGANIZATIONS = DerivedTable(
    "identity_organizations", (IDENTITY_KEY, ORGANIZATION), key=("identity_key",)
)
