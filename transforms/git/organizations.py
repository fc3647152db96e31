"""The organization that each identity's address shows."""

import polars as pl

from profilehouse.schemas.git.organizations import IDENTITY_ORGANIZATIONS
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.domains import is_named_after, organization_of, registrable
from profilehouse.transforms.people.hashes import address_key, word_key

# Only the owner of a whole domain commits as `me@` or `github@`.
_OWNERS_MAILBOXES = [
    word_key(word) for word in "me i hi hey hello mail email git github gh contact code oss".split()
]
_NO_REPLY = [word_key("noreply"), word_key("donotreply")]
_FORGE = [address_key(f"{mailbox}@github.com") for mailbox in ("git", "action", "actions")]


@derives(IDENTITY_ORGANIZATIONS)
def identity_organizations(identities: pl.DataFrame, tool_identities: pl.DataFrame) -> pl.DataFrame:
    """By the address as it was written, since .mailmap gives old commits today's address."""
    is_nobodys = pl.col("mailbox_key").is_in(_NO_REPLY) | pl.col("address_key").is_in(_FORGE)
    people = identities.join(tool_identities, on="identity_key", how="anti").remove(is_nobodys)
    organizations = [
        organization_of(written if registrable(written) else mapped)
        for written, mapped in people.select("domain", "proper_domain").iter_rows()
    ]
    members = people.with_columns(organization=pl.Series(organizations, dtype=pl.String))
    return _without_personal_domains(members.drop_nulls("organization"))


def _without_personal_domains(members: pl.DataFrame) -> pl.DataFrame:
    """A domain is personal if every address in it is its owner's."""
    is_namesake = [
        any(is_named_after(organization, name) for name in names)
        for organization, *names in members.select("organization", "name", "proper_name").rows()
    ]
    is_owner = pl.lit(pl.Series(is_namesake, dtype=pl.Boolean)) | pl.col("mailbox_key").is_in(
        _OWNERS_MAILBOXES
    )
    return (
        members.with_columns(is_owner=is_owner.fill_null(False))
        .with_columns(pl.col("is_owner").any().over("address_key"))
        .remove(pl.col("is_owner").all().over("organization"))
    )
