"""The organizations that addresses show."""

from profilehouse.schemas.columns import ORGANIZATION, DerivedTable
from profilehouse.schemas.git.keys import IDENTITY_KEY

IDENTITY_ORGANIZATIONS = DerivedTable(
    "identity_organizations",
    (
        IDENTITY_KEY,
        ORGANIZATION.optional("The organization of the address as it was written."),
        ORGANIZATION.called("proper_organization", "That of the address after .mailmap."),
    ),
    key=("identity_key",),
)
