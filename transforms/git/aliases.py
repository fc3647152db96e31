"""What commits say of their own authors: the other names under which they sign off or commit.

A forge that squashes a pull request writes the account's name as the author, and leaves the name
that the person gave git in a sign-off or as a co-author.
"""

from typing import Any

import polars as pl

from profilehouse.schemas.git.identities import IDENTITY_ALIASES
from profilehouse.transforms.git.derivation import derives, empty
from profilehouse.transforms.people import handles
from profilehouse.transforms.people.identity import Identity
from profilehouse.transforms.people.names import agree, are_related

_SIGN_OFF = "signed-off-by"


@derives(IDENTITY_ALIASES)
def identity_aliases(
    commits: pl.DataFrame,
    commit_people: pl.DataFrame,
    identities: pl.DataFrame,
    identity_traits: pl.DataFrame,
) -> pl.DataFrame:
    humans = identity_traits.remove("is_bot")
    people = (
        commit_people.filter(
            pl.col("credit").is_in(["author", "committer", "co-authored-by", _SIGN_OFF])
        )
        .join(commits.remove("is_merge"), on="sha", how="semi")
        .join(humans.select("identity_key", "name_key"), on="identity_key")
    )
    if people["sha"].n_unique() == people.n_unique(["sha", "identity_key"]):
        return empty(IDENTITY_ALIASES)  # No commit names a second identity.
    pairs = _counted(_beside_the_author(people))
    keys = pl.concat([pairs["identity_key"], pairs["other_key"]]).implode()
    facts = identities.filter(pl.col("identity_key").is_in(keys)).drop("name")
    rows = facts.join(humans, on="identity_key").iter_rows(named=True)
    known = {row["identity_key"]: _identity(row) for row in rows}
    is_alike = [
        _are_alike(known[own], known[other], signs=sign_offs > 0)
        for own, other, sign_offs in pairs.iter_rows()
    ]
    return (
        pairs.with_columns(is_alike=pl.Series(is_alike, dtype=pl.Boolean))
        .filter(pl.col("is_alike") | (pl.col("sign_offs") > 0))
        .sort("identity_key", "other_key")
    )


def _beside_the_author(people: pl.DataFrame) -> pl.DataFrame:
    """The others on each commit. One `is_stand_in` if they sign first, and the author does not."""
    authors = people.filter(credit="author").select("sha", "identity_key", author="name_key")
    others = people.remove(credit="author").rename({"identity_key": "other_key"})
    is_own, signs = pl.col("name_key") == pl.col("author"), pl.col("credit") == _SIGN_OFF
    # Whoever applies a patch signs it off too, which says nothing of who wrote it.
    has_applied = (pl.col("credit") == "committer").any().over("sha", "name_key")
    is_first = pl.col("position") == pl.when(signs).then("position").min().over("sha")
    has_signed = (signs & is_own).any().over("sha")
    return (
        others.join(authors, on="sha")
        .with_columns(is_counted=signs & is_first & (is_own | ~has_applied))
        .with_columns(
            is_stand_in=pl.col("is_counted") & ~has_signed,
            signed=pl.col("is_counted").sum().over("identity_key"),
        )
        .filter(pl.col("identity_key") != pl.col("other_key"))
    )


def _counted(others: pl.DataFrame) -> pl.DataFrame:
    """A maintainer is on many authors' commits, and a second name on only its owner's."""
    is_foreign = pl.col("name_key") != pl.col("author")
    named = others.group_by("identity_key", "author", "other_key", "name_key").agg(
        pl.col("signed").first(),
        commits=pl.col("sha").filter(is_foreign).n_unique(),
        stand_ins=pl.col("is_stand_in").sum(),
    )
    together = pl.col("commits").sum().over("author", "name_key")
    is_only_theirs = 2 * together > pl.col("commits").sum().over("name_key")
    stand_ins = pl.col("stand_ins").sum().over("identity_key", "name_key")
    sign_offs = pl.when(2 * stand_ins > pl.col("signed")).then(stand_ins).otherwise(0)
    return named.filter(is_only_theirs | ~is_foreign).select(
        "identity_key", "other_key", sign_offs=sign_offs
    )


def _are_alike(author: Identity, other: Identity, *, signs: bool) -> bool:
    if author.name.is_formal and other.name.is_formal:
        return agree(author.name, other.name)
    return (
        agree(author.name, other.name)
        or handles.are_alike(author, other)
        or (signs and are_related(author.name, other.name))
    )


def _identity(row: dict[str, Any]) -> Identity:
    facts = {field: row[field] for field in Identity._fields if field in row}
    return Identity(node=0, repo_key="", text=row["name"], **facts)
