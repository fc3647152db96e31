"""The organization that each identity's address shows."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from profilehouse.schemas.git.organizations import IDENTITY_ORGANIZATIONS
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.domains import is_named_after, organization_of, registrable
from profilehouse.transforms.git.pairs import with_members
from profilehouse.transforms.people.hashes import address_key, word_key

# Only the owner of a whole domain commits as `me@` or `github@`.
_OWNERS_MAILBOXES = [
    word_key(word)
    for word in ("me", "i", "hi", "hey", "hello", "mail", "email", "git", "github", "github.com")
]
_NO_REPLY = [word_key("noreply"), word_key("donotreply")]
_FORGE = [address_key(f"{mailbox}@github.com") for mailbox in ("git", "action", "actions")]


@derives(IDENTITY_ORGANIZATIONS)
def identity_organizations(
    identities: pl.DataFrame, tool_identities: pl.DataFrame, pair_members: pl.DataFrame
) -> pl.DataFrame:
    """.mailmap gives old commits today's address, so it counts only for a broken one."""
    is_nobodys = pl.col("mailbox_key").is_in(_NO_REPLY) | pl.col("address_key").is_in(_FORGE)
    people = with_members(identities, pair_members).remove(is_nobodys)
    people = people.join(tool_identities, on="identity_key", how="anti")
    namesakes = pl.col("name").str.to_lowercase()
    people = people.with_columns(
        logins=pl.col("login").drop_nulls().implode().over(namesakes),
        mailboxes=pl.col("mailbox_key").implode().over(namesakes),
    )
    domains = people.select("domain", "proper_domain").rows()
    used = [written if registrable(written) else proper for written, proper in domains]
    members = _members(people, used)
    is_mapped = used != people["proper_domain"].to_list()
    proper = _members(people, people["proper_domain"]) if is_mapped else members
    proper = proper.rename({"organization": "proper_organization"})
    return members.join(proper, on="identity_key", how="full", coalesce=True).sort("identity_key")


def _members(people: pl.DataFrame, domains: Iterable[str | None]) -> pl.DataFrame:
    """Leaves out a personal domain, which is one whose every address is its owner's."""
    organizations = pl.Series(map(organization_of, domains), dtype=pl.String)
    members = people.with_columns(organization=organizations).drop_nulls("organization")
    is_owner = pl.Series(map(_is_owner, members.iter_rows(named=True)), dtype=pl.Boolean)
    return (
        members.with_columns(is_owner=is_owner)
        .with_columns(pl.col("is_owner").any().over("address_key"))
        .remove(pl.col("is_owner").all().over("organization"))
        .select("identity_key", "organization")
    )


def _is_owner(member: dict[str, Any]) -> bool:
    organization = member["organization"]
    label = word_key(organization.partition(".")[0])
    names = {member["name"], member["proper_name"]}
    return (
        member["mailbox_key"] in _OWNERS_MAILBOXES
        or label in {*member["mailboxes"], *map(word_key, member["logins"])}
        or any(is_named_after(organization, name) for name in names)
    )
