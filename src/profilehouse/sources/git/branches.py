"""Find the default branch, whichever branch happens to be checked out."""

import os
import re
from dataclasses import dataclass

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.clones import Clone

_USUAL_NAMES = ("main", "master", "trunk")
_GUESSED = "no branch is known to be the default, so the one that is checked out was read."
_DIVERGED = "the default branch and its remote have diverged; the local one was read."


@dataclass(frozen=True)
class Branch:
    head: str
    is_checked_out: bool
    warning: str | None = None


def default_branch(clone: Clone) -> Branch | None:
    """None when the repository has no commits."""
    current = _target(clone, "HEAD", "refs/heads/")
    for name in _candidates(clone, current):
        head, warning = _head_of(clone, name)
        if head:
            return Branch(head, name == current, warning)
    others = _local_branches(clone) - {current}
    if head := _tip(clone, "HEAD"):
        return Branch(head, is_checked_out=True, warning=_GUESSED if others else None)
    if _local_branches(clone):
        raise ProfilehouseError(
            "HEAD names no commit, so the default branch is unknown. "
            "Set it with `git symbolic-ref HEAD refs/heads/BRANCH`."
        )
    return None


def _candidates(clone: Clone, current: str | None) -> list[str]:
    own = current if clone.is_bare else None
    prefix = _tracking_prefix(clone)
    usual = sorted(_USUAL_NAMES, key=lambda name: name != current)
    names = (own, _target(clone, f"{prefix}HEAD", prefix), *usual)
    return list(dict.fromkeys(name for name in names if name))


def _head_of(clone: Clone, name: str) -> tuple[str | None, str | None]:
    """The local branch, unless it is merely an old copy of the fetched one; and any warning."""
    local_ref, fetched_ref = f"refs/heads/{name}", _tracking_prefix(clone) + name
    local, fetched = _tip(clone, local_ref), _tip(clone, fetched_ref)
    if not local or not fetched or local == fetched:
        return local or fetched, None
    if _has_left(clone, fetched_ref, local):
        return fetched, None
    if _has_left(clone, local_ref, fetched) or clone.has_ancestor(local, fetched):
        return local, None
    return (fetched, None) if clone.has_ancestor(fetched, local) else (local, _DIVERGED)


def _has_left(clone: Clone, ref: str, commit: str) -> bool:
    """Whether the ref was once at this commit, which tells a force push from work not pushed."""
    log = clone.git_dir / "logs" / ref
    moves = log.read_bytes().splitlines() if log.is_file() else []
    return any(move.startswith(commit.encode()) for move in moves)


def _tracking_prefix(clone: Clone) -> str:
    return f"refs/remotes/{clone.remotes[0].name if clone.remotes else 'origin'}/"


def _target(clone: Clone, ref: str, prefix: str) -> str | None:
    target = clone.refs.ask("symbolic-ref", "--quiet", ref) or ""
    return target.removeprefix(prefix) if target.startswith(prefix) else None


def _tip(clone: Clone, ref: str) -> str | None:
    return clone.refs.ask("rev-parse", "--quiet", "--verify", ref)


def _local_branches(clone: Clone) -> set[str]:
    """Read from the files, since git would open each branch's commit to list it."""
    heads, packed = clone.git_dir / "refs/heads", clone.git_dir / "packed-refs"
    loose = {path.relative_to(heads).as_posix() for path in heads.rglob("*") if path.is_file()}
    listing = os.fsdecode(packed.read_bytes()) if packed.is_file() else ""
    return loose | set(re.findall(r" refs/heads/(.+)", listing))
