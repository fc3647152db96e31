"""What a new reading can take over from an earlier one, and still be the same as a fresh one."""

import polars as pl

from profilehouse.schemas.git.reading import COMMITS
from profilehouse.sources.git.commits import Commit, read_commits
from profilehouse.sources.git.digests import EXTRACTOR
from profilehouse.sources.git.file_changes import Parents
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.text import digest
from profilehouse.transforms.git.derivation import Reading, empty


def reusable_commits(earlier: Reading | None) -> pl.DataFrame:
    """The commits whose changes need no reading again. A fetch may bring what others lacked."""
    if earlier and earlier["repository"]["digest"].str.starts_with(f"{EXTRACTOR}-").any():
        return earlier["commits"].filter("has_all_changes")
    return empty(COMMITS)


def people_digest(identities: pl.DataFrame, mailmap: str, repo_key: str) -> str:
    return digest(mailmap, repo_key, *identities["identity_key"].sort())


def settled_commits(earlier: Reading, mailmap: str, repo_key: str) -> pl.DataFrame:
    """Those that need no parsing again. None do after an erasure or an edit of .mailmap."""
    people = people_digest(earlier["identities"], mailmap, repo_key)
    if people not in earlier["repository"]["people_digest"]:
        return empty(COMMITS)
    # Look-alike commits are numbered together, and a date in the future can become a sound one.
    is_settled = pl.col("authored_at").is_unique() & (pl.col("faults").list.len() == 0)
    settled = earlier["commits"].filter(is_settled)
    return settled.join(reusable_commits(earlier), on="sha", how="semi")


def parse_the_rest(
    store: Git, parents: Parents, settled: pl.DataFrame
) -> tuple[pl.DataFrame, list[Commit]]:
    """The settled commits that still stand, and all the others, parsed and in order."""
    # One without parents may have lost them to a shallow fetch.
    settled = settled.filter(pl.col("sha").is_in([sha for sha in parents if parents[sha]]))
    known = set(settled["sha"])
    parsed = read_commits(store, (sha for sha in parents if sha not in known))
    times = pl.Series([each.authored_at for each in parsed.values()], dtype=pl.Datetime("us"))
    has_twin = pl.col("authored_at").is_in(times.implode())
    parsed |= read_commits(store, settled.filter(has_twin)["sha"])
    return settled.filter(~has_twin), [parsed[sha] for sha in parents if sha in parsed]
