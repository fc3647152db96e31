"""Makes one reading of two that each hold a part of a history."""

from collections.abc import Mapping, Set
from datetime import datetime
from functools import cached_property

import polars as pl

from profilehouse.transforms.git.derivation import Reading

_OF_COMMITS = ("commits", "parents", "commit_people", "file_changes")
_SHA = pl.col("sha")


class History:
    """A reading as a graph of commits."""

    def __init__(self, reading: Reading) -> None:
        self.reading, commits = reading, reading["commits"]
        self.heading = reading["repository"].row(0, named=True)
        self.is_shallow: bool = self.heading["is_shallow"]
        self.lacks_settings = bool(self.heading["missing_files"])
        self.tags = set(reading["tags"]["tag"])
        self.range = self.heading["since"], self.heading["until"]
        self.order: list[str] = commits.sort("position")["sha"].to_list()
        self.commits = set(self.order)
        self.incomplete: set[str] = set(commits.filter(~pl.col("has_all_changes"))["sha"])
        times = commits["committed_at"].drop_nulls().sort()
        self.first_time: datetime = times[0] if len(times) else datetime.min
        self.last_time: datetime = times[-1] if len(times) else datetime.min

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        """A reading of version 1 does not name the parents that a shallow clone lacks."""
        listed = self.reading["parents"].sort("parent_number").group_by("sha").agg("parent_sha")
        unnamed = {sha: ["?"] for sha in self.incomplete} if self.is_shallow else {}
        return {sha: [] for sha in self.commits} | unnamed | dict(listed.iter_rows())

    def reaches(self, other: "History") -> set[str]:
        """Its commits, and their ancestors in the other."""
        graph, reached, waiting = self.graph_with(other), set(self.commits), list(self.commits)
        while waiting:
            found = {parent for parent in graph[waiting.pop()] if parent in graph} - reached
            reached |= found
            waiting += found
        return reached

    def has_gap(
        self, other: "History", commits: set[str], ignoring: Set[str] = frozenset()
    ) -> bool:
        """Whether a shallow clone has cut off a parent of one of them, which neither has."""
        graph, unsure = self.graph_with(other), commits - self.whole - other.whole - ignoring
        return any(not commits.issuperset(graph[sha]) for sha in unsure)

    def graph_with(self, other: "History") -> dict[str, list[str]]:
        return other.parents | {
            sha: own
            for sha, own in self.parents.items()
            if own != ["?"] or sha not in other.commits
        }

    @property
    def whole(self) -> set[str]:
        return self.commits - self.incomplete


def grafted(old: History, new: History, top: History, commits: set[str]) -> Reading:
    """These commits, each from the reading that knows more of it. `top` has the head."""
    # A partial clone may lack .mailmap or .gitattributes.
    better, other = (old, new) if new.lacks_settings and not old.lacks_settings else (new, old)
    from_old = old.whole & (new.incomplete if better is new else new.commits)
    from_new = (new.commits - from_old) & commits
    parts = ((new.reading, list(from_new)), (old.reading, list(commits - from_new)))
    tables = dict(top.reading) | {
        name: pl.concat(reading[name].filter(_SHA.is_in(shas)) for reading, shas in parts)
        for name in _OF_COMMITS
    }
    base = old if top is new else new
    preferred = [sha for each in (base, top) for sha in each.order if sha in commits]
    order = _parents_first(preferred, new.graph_with(old), commits)
    position = _SHA.replace_strict(order, range(len(order))).cast(pl.Int32)
    tables["commits"] = tables["commits"].with_columns(position=position).sort("position")

    def of_both(name: str, *key: str) -> pl.DataFrame:
        rows = pl.concat([better.reading[name], other.reading[name]])
        return rows.unique(key, keep="first", maintain_order=True)

    tables["identities"] = of_both("identities", "identity_key")
    tables["tags"] = of_both("tags", "tag")
    tables["attributes"] = of_both("attributes", "path", "attribute")
    tables["repository"] = new.reading["repository"].with_columns(
        *top.reading["repository"].select("head", "clone_key"),
        is_shallow=new.has_gap(old, commits),
        since=old.reading["repository"]["since"],
        people_digest=pl.lit(""),  # Its parts may have been read with two versions of .mailmap.
    )
    return without_unused_identities(tables)


def without_unused_identities(reading: Reading) -> Reading:
    people, tags, owners = (reading[name] for name in ("commit_people", "tags", "owners"))
    used = [people["identity_key"], owners["identity_key"], tags["tagger_key"], tags["author_key"]]
    is_used = pl.col("identity_key").is_in(pl.concat(used).implode())
    return {**reading, "identities": reading["identities"].filter(is_used)}


def _parents_first(
    preferred: list[str], graph: Mapping[str, list[str]], commits: set[str]
) -> list[str]:
    order: dict[str, None] = {}
    waiting = preferred[::-1]
    while waiting:
        missing = [sha for sha in graph[waiting[-1]] if sha in commits and sha not in order]
        if missing:
            waiting += missing
        else:
            order.setdefault(waiting.pop())
    return list(order)
