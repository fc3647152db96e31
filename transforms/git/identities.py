"""What each name and address of a reading says of its owner."""

import polars as pl

from profilehouse.schemas.git.identities import IDENTITY_FORKS, IDENTITY_TRAITS
from profilehouse.transforms.git.conduct import judged_by_conduct
from profilehouse.transforms.git.derivation import derives, empty
from profilehouse.transforms.git.pairs import credits_of_members, with_members
from profilehouse.transforms.people.bots import is_bot
from profilehouse.transforms.people.names import name_key

# Aider, mailing lists and scripts that failed add their own words to the name of a person.
_ADDED_WORDS = r"(?i)(\S)\s+(\(aider\)|(?-i:via)\s[\w.-]+|\{\x22.*)$"
_PULL_REQUEST = r"^Merge pull request #\d+ from ([\w-]+)/"
_MOST_IN_A_FORK = 5


@derives(IDENTITY_TRAITS)
def identity_traits(
    repository: pl.DataFrame,
    identities: pl.DataFrame,
    tool_identities: pl.DataFrame,
    commits: pl.DataFrame,
    commit_people: pl.DataFrame,
    pair_members: pl.DataFrame,
) -> pl.DataFrame:
    """A pair has none, since it is nobody. Its members do."""
    identities = with_members(identities, pair_members)
    commit_people = credits_of_members(commit_people, pair_members)
    unnamed = "Unnamed " + pl.col("address_keys").list.first().str.head(6)
    name = pl.coalesce("proper_name", "name", "login", unnamed)
    named = identities.with_columns(name=name.str.replace(_ADDED_WORDS, "$1"))
    facts = named.select("name", "login", "domain", "mailbox_word_keys").iter_rows()
    named = named.with_columns(
        name_key=pl.Series(map(name_key, named["name"]), dtype=pl.String),
        is_bot=pl.Series([is_bot(*each) for each in facts], dtype=pl.Boolean)
        | pl.col("identity_key").is_in(tool_identities["identity_key"].implode()),
    )
    work = commits.remove("is_merge").join(commit_people.filter(credit="author"), on="sha")
    return judged_by_conduct(named, work, project=str(repository["repo"].first()).split("/")[-1])


@derives(IDENTITY_FORKS)
def identity_forks(
    repository: pl.DataFrame,
    commits: pl.DataFrame,
    parents: pl.DataFrame,
    commit_people: pl.DataFrame,
) -> pl.DataFrame:
    """The fork that most of an author's merged pull requests came from."""
    if not commits["is_merge"].any():
        return empty(IDENTITY_FORKS)
    owner = pl.col("message").str.extract(_PULL_REQUEST).str.to_lowercase()
    # The project's own branches are nobody's fork, and nor is an account that many send from.
    is_fork = (pl.col("fork_owner") != repository["repo"][0].partition("/")[0].lower()) & (
        pl.len().over("fork_owner") <= _MOST_IN_A_FORK
    )
    return (
        commits.filter("is_merge")
        .select("sha", fork_owner=owner)
        .drop_nulls()
        .join(parents.filter(parent_number=1), on="sha")
        .join(commit_people.filter(credit="author"), left_on="parent_sha", right_on="sha")
        .group_by("identity_key", "fork_owner")
        .len()
        .filter(2 * pl.col("len") > pl.col("len").sum().over("identity_key"))
        .filter(is_fork)
    )
