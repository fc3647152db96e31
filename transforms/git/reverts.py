"""Link each revert to the commits that it undoes."""

import heapq
from collections.abc import Mapping

import polars as pl

from profilehouse.schemas.git.reverts import COMMIT_REVERTS
from profilehouse.transforms.git.commit_kinds import subject_of
from profilehouse.transforms.git.derivation import derives, empty

_HASH = r"[0-9a-f]{7,64}\b"
_SHORTEST_HASH = 7
# Only a statement that starts a line or a subject counts, so "partly reverts" links nothing.
_REVERTS = r"(?im)(?:^[ \t*]*|^[^ \n]+: )(?:this (?:commit |change |patch |pr )?)?revert(?:s|ing)?"
_BY_HASH = rf"{_REVERTS}:? +(?:(?:merge )?commits?:?\s+)?(?:`?{_HASH}`?(?:,?\s+(?:and\s+)?)?)+"
_BY_NUMBER = (
    rf"{_REVERTS}:? +(?:pr |pull request |merge request )?"
    r"(?:[\w./-]*[#!]|https?://\S+/(?:pull|merge_requests)/)([0-9]+)\b"
)
_BY_SUBJECT = (
    r"""(?i)^(?:[^ "]+: |\[[^\]]*\] ?|merged pr [0-9]+: )*?revert(?:\([^)]*\))?[:,]? (.+)"""
)
_BACKS_OUT = r'^(?i:back(?:ed)? ?out|roll ?back|undo) "'
_REAPPLIES = r'^(?i:re-?apply|re-?land) (".*")'  # As git words the revert of a revert.
_OWN_NUMBER = r" ?\([#!]([0-9]+)\)$"
_MERGED_NUMBER = r"^(?:Merge pull request #|Merged PR |Pull request #)([0-9]+)"
_GITLAB_NUMBER = r"(?m)^See merge request \S*!([0-9]+)"
_IS_PARTIAL = r"(?i)\bpart(?:ial|ially|ly)?[ _-]revert|reverts? (?:a )?parts? of"
# Undoing such a merge on a side branch leaves its commits standing on the main one.
_UPDATES_A_BRANCH = r"^Merge (?:\S+ )?(?:branch )?'?(?:\S+/)?(?:main|master|trunk|develop)\b"
_KEPT_PARENT = r"reversing\s+changes made to ([0-9a-f]{40,})"


@derives(COMMIT_REVERTS)
def commit_reverts(commits: pl.DataFrame, parents: pl.DataFrame) -> pl.DataFrame:
    """Each commit's first revert. A hash is believed first, then a number, then a subject."""
    message = pl.col("message")
    is_revert = ~pl.col("is_merge") & message.str.contains(f"(?i)revert|{_BACKS_OUT}|{_REAPPLIES}")
    if commits.filter(is_revert).is_empty():
        return empty(COMMIT_REVERTS)
    subject = subject_of(message).str.replace(_BACKS_OUT, 'Revert "')
    commits = commits.with_columns(subject=subject.str.replace(_REAPPLIES, 'Revert "Revert $1"'))
    reverts = commits.filter(is_revert).remove(pl.col("subject").str.contains(_IS_PARTIAL))
    reverts = reverts.select(
        "message", "subject", reverted_by="sha", revert_position="position", named=_named_subject()
    )
    ways = (_by_hash, _by_number, _by_subject)
    links = pl.concat(
        way(reverts, commits).select("sha", "reverted_by", "revert_position", doubt=doubt)
        for doubt, way in enumerate(ways)
    ).filter(pl.col("doubt") == pl.col("doubt").min().over("reverted_by"))
    return (
        pl.concat([links, _through_merges(links, commits, parents)])
        .sort("revert_position")
        .unique("sha", keep="first")
        .select("sha", "reverted_by")
    )


def _named_subject() -> pl.Expr:
    named = pl.col("subject").str.replace(_OWN_NUMBER, "").str.extract(_BY_SUBJECT)
    return pl.coalesce(named.str.extract(r"""^["“'](.*)["”']\.?$"""), named)


def _by_hash(reverts: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    statements = pl.col("message").str.extract_all(_BY_HASH).list.join(" ")
    named = reverts.with_columns(hash=statements.str.extract_all(rf"\b{_HASH}")).explode("hash")
    found = _earlier(
        named.with_columns(key=pl.col("hash").str.head(_SHORTEST_HASH)),
        commits.with_columns(key=pl.col("sha").str.head(_SHORTEST_HASH)),
    ).filter(pl.col("sha").str.starts_with(pl.col("hash")))
    return found.filter(pl.col("sha").n_unique().over("reverted_by", "hash") == 1)


def _by_number(reverts: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    subject, message = pl.col("subject"), pl.col("message")
    named = pl.coalesce(
        pl.col("named").str.extract(_OWN_NUMBER),
        pl.col("named").str.extract(_MERGED_NUMBER),
        pl.when(subject.str.contains("(?i)revert")).then(message.str.extract(_BY_NUMBER)),
    )
    own = pl.coalesce(
        subject.str.extract(_MERGED_NUMBER),
        subject.str.extract(_OWN_NUMBER),
        message.str.extract(_GITLAB_NUMBER),
    )
    return _earlier(reverts.with_columns(key=named), commits.with_columns(key=own))


def _by_subject(reverts: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    bare = pl.col("subject").str.replace(_OWN_NUMBER, "").str.replace(r"^Merged PR [0-9]+: ", "")
    found = _earlier(reverts.with_columns(key="named"), commits.with_columns(key=bare))
    # Many commits are called "Fix tests", and a guess among them could blame the wrong person.
    return found.filter(pl.len().over("reverted_by") == 1)


def _earlier(reverts: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    found = reverts.join(commits.select("key", "sha", "position"), on="key")
    return found.filter(pl.col("position") < pl.col("revert_position"))


def _through_merges(
    links: pl.DataFrame, commits: pl.DataFrame, parents: pl.DataFrame
) -> pl.DataFrame:
    """Reverting a merge reverts the commits that it brought in, if its first parent is kept."""
    kept = commits.join(links, left_on="sha", right_on="reverted_by", how="semi").select(
        reverted_by="sha", parent_sha=pl.col("message").str.extract(_KEPT_PARENT)
    )
    other_way = kept.join(parents.filter(pl.col("parent_number") > 0), on="parent_sha")
    links = links.join(other_way, on=["sha", "reverted_by"], how="anti")
    merges = commits.filter("is_merge", ~pl.col("subject").str.contains(_UPDATES_A_BRANCH))
    merges = merges.join(links, on="sha", how="semi")
    if merges.is_empty():
        return links.clear()
    positions = commits.select("sha", "position")
    edges = (
        parents.join(positions, on="sha")
        .join(positions.select(parent_sha="sha", parent="position"), on="parent_sha", how="left")
        .sort("parent_number")
    )
    graph = dict(edges.group_by("position").agg(pl.col("parent").fill_null(-1)).iter_rows())
    brought = pl.DataFrame(
        [
            {"merge": sha, "position": position}
            for sha, merge in merges.select("sha", "position").iter_rows()
            for position in _brought_in(merge, graph)
        ],
        schema={"merge": pl.String, "position": commits.schema["position"]},
    ).join(positions, on="position")
    return brought.join(links.rename({"sha": "merge"}), on="merge").select(links.columns)


def _brought_in(merge: int, parents_of: Mapping[int, list[int]]) -> list[int]:
    """The positions that only a merge's later parents reach. -1 is outside the reading."""
    first, *others = parents_of.get(merge, [-1])
    if first < 0:
        return []
    is_new = dict.fromkeys(others, True) | {first: False}
    queue = sorted(-position for position in is_new)
    brought = []
    # Newest first, so that a commit is judged only after all of its children.
    while any(is_new[-waiting] for waiting in queue):
        position = -heapq.heappop(queue)
        if is_new[position]:
            brought.append(position)
        for parent in parents_of.get(position, []):
            if parent not in is_new:
                heapq.heappush(queue, -parent)
            is_new[parent] = is_new.get(parent, True) and is_new[position]
    return brought
