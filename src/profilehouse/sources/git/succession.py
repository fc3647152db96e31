"""Decides what a repository's history is, when a later reading lacks commits of an earlier one.

A clone that is shallow or behind says nothing of the commits that it lacks. Only a history that
was rewritten takes any away.
"""

from typing import NamedTuple

import polars as pl

from profilehouse.sources.git.grafts import History, grafted
from profilehouse.transforms.git.derivation import Reading

_KEPT = "so the fuller history that was read before is kept"


class Succession(NamedTuple):
    reading: Reading
    """The earlier or the later reading itself, or one made of both."""
    warning: str | None = None


def succession(known: Reading | None, found: Reading) -> Succession:
    """Either may be the later. The result has `known`'s key, unless that is a mere namesake."""
    if not known:
        return Succession(found)
    key, read_at = known["repository"].select("repo_key", "read_at").row(0)
    if key != found["repository"]["repo_key"][0]:
        if not _are_related(known, found):
            return Succession(found)
        found = {**found, "repository": found["repository"].with_columns(repo_key=pl.lit(key))}
    is_later = found["repository"]["read_at"][0] >= read_at
    if not known["repository"]["head"][0]:  # Profiles of version 1 have no graph to compare.
        is_shorter = found["commits"].height < known["commits"].height
        if found["repository"]["is_shallow"][0] and is_shorter:
            return Succession(known, f"this clone is shallow, {_KEPT}.")
        return Succession(found if is_later else known)
    if is_later:
        return _in_order(known, found)
    return Succession(_in_order(found, known).reading)


def _in_order(earlier: Reading, later: Reading) -> Succession:
    old, new = History(earlier), History(later)
    if old.range != new.range and not new.is_shallow:  # The user has asked for other days.
        return Succession(later)
    if old.commits <= new.commits:
        fills_gaps = new.incomplete & old.whole or new.lacks_settings > old.lacks_settings
        return Succession(grafted(old, new, new, new.commits) if fills_gaps else later)
    reached = new.reaches(old)
    if old.commits <= reached:
        return _extended(old, new, new, reached, "is shallow")
    behind = old.reaches(new)
    if _was_rewritten(old, new, reached, is_behind=new.commits <= behind):
        gone = _commits(len(old.commits - reached))
        reading = later if reached == new.commits else grafted(old, new, new, reached)
        return Succession(reading, f"its history was rewritten, and has lost {gone}.")
    if new.commits <= behind:
        return _extended(old, new, old, behind, "is behind")
    return _unconnected(old, new)


def _are_related(one: Reading, other: Reading) -> bool:
    """Whether they have a commit in common, or one starts where the other ends."""
    ours, theirs = (
        pl.concat([each["commits"]["sha"], each["parents"]["parent_sha"]]) for each in (one, other)
    )
    return ours.is_in(theirs.implode()).any()


def _extended(old: History, new: History, top: History, commits: set[str], why: str) -> Succession:
    if commits == old.commits and not old.incomplete & new.whole and new.tags <= old.tags:
        return Succession(old.reading, f"this clone {why}, {_KEPT}.")
    added = _commits(len(commits - old.commits))
    warning = f"this clone {why}, {_KEPT}, with {added} more."
    return Succession(grafted(old, new, top, commits), warning)


def _was_rewritten(old: History, new: History, reached: set[str], *, is_behind: bool) -> bool:
    """A clone that once had the lost commits knows. Another must show a newer, pushed history."""
    if new.has_gap(old, reached, ignoring=old.commits):
        return False
    is_same_clone = (key := new.heading["clone_key"]) and key == old.heading["clone_key"]
    if is_same_clone or set(new.heading["former_heads"] or ()) & (old.commits - reached):
        return True
    if new.is_shallow or is_behind or new.heading["remote_head"] in old.commits:
        return False
    return new.last_time >= old.last_time


def _unconnected(old: History, new: History) -> Succession:
    if old.is_shallow and new.is_shallow and new.first_time > old.last_time:
        # There is a gap already, so one more hides nothing.
        return _extended(old, new, new, old.commits | new.commits, "is shallow")
    if old.is_shallow and len(new.commits) >= len(old.commits):
        return Succession(new.reading, "this clone takes the place of a more shallow one.")
    if new.is_shallow:
        why, step = "is shallow and does not reach back to it", "Run `git fetch --unshallow` in it"
    else:
        why, step = "lacks some of it, and has other commits", "Pull in it"
    warning = f"the history that was read before is kept, since this clone {why}. {step}."
    return Succession(old.reading, warning)


def _commits(count: int) -> str:
    return "1 commit" if count == 1 else f"{count:,} commits"
