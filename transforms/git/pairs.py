"""Gives the commits of a pair to its members: one as the author, and the rest as co-authors."""

from collections.abc import Iterator

import polars as pl

from profilehouse.schemas.git.identities import IDENTITIES, PAIR_MEMBERS
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.people.hashes import digest
from profilehouse.transforms.people.identity import Identity
from profilehouse.transforms.people.names import parse_name
from profilehouse.transforms.people.pairs import BETWEEN_NAMES, Colleagues, members_of
from profilehouse.transforms.rows import Row


@derives(PAIR_MEMBERS)
def pair_members(identities: pl.DataFrame) -> pl.DataFrame:
    may_be_pair = pl.col("proper_name").str.contains(BETWEEN_NAMES)
    candidates = identities.filter(may_be_pair)
    others = identities.filter(~may_be_pair, not candidates.is_empty())
    colleagues = Colleagues(others.select("proper_name", "login").iter_rows())
    # A full name finds its person by itself. Any other needs the address that it is known at.
    addresses = dict(others.sort("identity_key").select("proper_name", "address_keys").iter_rows())
    rows = [
        member
        for pair in candidates.sort("identity_key").iter_rows(named=True)
        for member in _members(pair, members_of(pair["proper_name"], colleagues), addresses)
    ]
    return pl.DataFrame(rows, polars_schema(PAIR_MEMBERS))


def _members(pair: Row, names: list[str], addresses: dict[str, list[str]]) -> Iterator[Row]:
    """A member whose own address the pair used keeps it, and is the author."""
    owner = _owner(pair, names)
    # An address of both still tells where they worked.
    domains = {} if owner else {field: pair[field] for field in ("domain", "proper_domain")}
    for place, name in enumerate(sorted(names, key=lambda name: name != owner)):
        key = digest("profilehouse-member", pair["identity_key"], name)
        keys = [key] if parse_name(name).is_full else addresses.setdefault(name, [key])[:1]
        unknown = {"is_placeholder": True, "address_keys": keys, "mailbox_word_keys": []}
        naming = {"identity_key": key, "name": name, "proper_name": name}
        facts = pair if name == owner else domains | unknown
        yield facts | naming | {"pair_key": pair["identity_key"], "place": place}


def _owner(pair: Row, names: list[str]) -> str | None:
    """Of `ana.quill@`, but not of `ana+ben@` or `pair+ana@`."""
    if pair["is_placeholder"] or not (pair["login"] or pair["handle_key"] == pair["mailbox_key"]):
        return None
    facts = {field: pair[field] for field in Identity._field_defaults if field in pair}
    named = [
        name for name in names if Identity(0, "", name, False, (), **facts).is_named_in_mailbox()
    ]
    return named[0] if len(named) == 1 else None


def with_members(identities: pl.DataFrame, pair_members: pl.DataFrame) -> pl.DataFrame:
    """The identities, with each pair's members in its place."""
    if pair_members.is_empty():
        return identities
    singles = identities.join(pair_members, left_on="identity_key", right_on="pair_key", how="anti")
    return pl.concat([singles, pair_members.select(IDENTITIES.names)])


def credits_of_members(commit_people: pl.DataFrame, pair_members: pl.DataFrame) -> pl.DataFrame:
    """`commit_people` with no pair in it. A commit still has one author and one committer."""
    if pair_members.is_empty():
        return commit_people
    members = pair_members.select("place", identity_key="pair_key", member="identity_key")
    credit, is_partner = pl.col("credit"), pl.col("place").fill_null(0) > 0
    return (
        commit_people.join(members, on="identity_key", how="left", maintain_order="left_right")
        .remove(is_partner & (credit == "committer"))
        .with_columns(
            identity_key=pl.coalesce("member", "identity_key"),
            credit=pl.when(is_partner)
            .then(credit.replace("author", "co-authored-by"))
            .otherwise(credit),
        )
        .select(commit_people.columns)
    )
