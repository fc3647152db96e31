"""Who took part in each commit, and as what."""

import polars as pl

from profilehouse.schemas.git.messages import COMMIT_ROLES
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.pairs import credits_of_members, with_members

# Trailers are compared by their letters alone, so `Co-authored-by` and `Coauthored by` are one.
# Signing off, testing, reporting and suggesting are neither writing nor reviewing.
_CREDITS = {
    "author": "author",
    "committer": "committer",
    "coauthor": "coauthoredby coauthor coauthors codevelopedby cowrittenby coauthoredwith "
    "alsoby pairedwith pairprogrammedwith leadauthoredby authoredby",
    "reviewer": "reviewedby reviewer reviewers ackedby acknowledgedby approvedby codereviewedby",
}
_ROLE_OF = {credit: role for role, credits in _CREDITS.items() for credit in credits.split()}


@derives(COMMIT_ROLES)
def commit_roles(
    commits: pl.DataFrame,
    commit_people: pl.DataFrame,
    identities: pl.DataFrame,
    commit_merges: pl.DataFrame,
    pair_members: pl.DataFrame,
) -> pl.DataFrame:
    identities = with_members(identities, pair_members)
    commit_people = credits_of_members(commit_people, pair_members)
    letters = pl.col("credit").str.replace_all("[^a-z]", "")
    # An author who signs with another spelling of their name is still the author.
    address = pl.col("address_keys").list.first()
    people = identities.select("identity_key", person=pl.coalesce(address, "identity_key"))
    credited = (
        commit_people.join(commits.filter(~pl.col("is_merge")), on="sha", how="semi")
        .with_columns(role=letters.replace_strict(_ROLE_OF, default=None, return_dtype=pl.String))
        .drop_nulls("role")
        .join(people, on="identity_key", how="left")
        .with_columns(person=pl.coalesce("person", "identity_key"))
    )
    authors = credited.filter(role="author").select("sha", author="person")
    is_own = pl.col("role").is_in(["coauthor", "reviewer"]) & pl.col("person").eq_missing(
        pl.col("author")
    )
    roles = (
        credited.join(authors, on="sha", how="left")
        .filter(~is_own)
        .sort("sha", "position")
        .unique(["sha", "identity_key", "role"], keep="first", maintain_order=True)
    )
    firsts = dict(pair_members.filter(place=0).select("pair_key", "identity_key").iter_rows())
    mergers = commit_merges.drop_nulls("identity_key").with_columns(
        pl.col("identity_key").replace(firsts), role=pl.lit("merger")
    )
    return pl.concat([roles, mergers], how="diagonal")
