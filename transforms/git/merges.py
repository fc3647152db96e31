"""Who brought each commit to the default branch, and when."""

import polars as pl

from profilehouse.schemas.git.merges import COMMIT_MERGES
from profilehouse.transforms.git.clocks import with_right_clocks
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.people.hashes import word_key

# Catching up with the default branch brings nobody's work to it, whichever parent comes first.
_CATCHES_UP = (
    r"^Merge (?:remote(?:-tracking)? )?branch '(?:[\w./-]+/)?(?:main|master|trunk)'"
    r"|^Merge branch '[^']+' of "
)
_FORGES = r"(?i)^(?:github(?: enterprise)?|gitlab|gitea|forgejo|bitbucket|gerrit code review)$"


@derives(COMMIT_MERGES)
def commit_merges(
    commits: pl.DataFrame,
    parents: pl.DataFrame,
    commit_people: pl.DataFrame,
    identities: pl.DataFrame,
    clock_corrections: pl.DataFrame,
) -> pl.DataFrame:
    """The merger is the author of the merge that brought the commit, or else its committer."""
    commits = with_right_clocks(commits, clock_corrections)
    is_forge = pl.col("name").str.contains(_FORGES) | (pl.col("mailbox_key") == word_key("noreply"))
    people = commit_people.join(identities.filter(is_forge), on="identity_key", how="anti")
    authors = people.filter(credit="author").select("sha", author="identity_key")
    committers = people.filter(credit="committer").select("sha", committer="identity_key")
    is_own = pl.col("author").eq_missing(pl.col("committer"))
    arrivals = (
        commits.join(authors, on="sha", how="left")
        .join(committers, on="sha", how="left")
        .select(
            merge_sha="sha",
            identity_key=pl.when("is_merge").then("author").otherwise("committer"),
            merge_day=pl.when(pl.col("is_merge") | is_own)
            .then("day")
            .otherwise(pl.col("committed_at").dt.date()),
        )
    )
    brought_by = _bringing_merges(commits, parents)
    merge_sha = pl.col("sha").replace(brought_by) if brought_by else pl.col("sha")
    written = commits.filter(~pl.col("is_merge")).select("sha", merge_sha=merge_sha)
    return written.join(arrivals, on="merge_sha", maintain_order="left")


def _bringing_merges(commits: pl.DataFrame, parents: pl.DataFrame) -> dict[str, str]:
    """For each commit off the branch's own line, the merge on that line that first reached it."""
    if not commits["is_merge"].any():
        return {}
    listed = parents.sort("parent_number").group_by("sha").agg("parent_sha")
    parents_of: dict[str, list[str]] = dict(listed.iter_rows())
    order = commits.sort("position")["sha"].to_list()
    catching_up = set(commits.filter(pl.col("message").str.contains(_CATCHES_UP))["sha"])
    # A range of days can cut the line, so it also starts at each commit that has no child.
    line = set(order) - set(parents["parent_sha"])
    for sha in reversed(order):
        if sha in line:
            own = parents_of.get(sha, [])
            line.update(own if sha in catching_up else own[:1])
    brought_by: dict[str, str] = {}
    for merge in filter(line.__contains__, order):
        waiting = parents_of.get(merge, [])[1:]
        while waiting:
            if (sha := waiting.pop()) not in line and sha not in brought_by:
                brought_by[sha] = merge
                waiting += parents_of.get(sha, [])
    return brought_by
