"""Find the default branch, whichever branch happens to be checked out."""

from dataclasses import dataclass

from profilehouse.errors import ProfilehouseError
from profilehouse.history.clones import Clone

_USUAL_NAMES = ("main", "master", "trunk")


@dataclass(frozen=True)
class Branch:
    head: str
    is_checked_out: bool
    warning: str | None = None


def default_branch(clone: Clone) -> Branch | None:
    """None when the repository has no commits."""
    current = _target(clone, "HEAD", "refs/heads/")
    for name in _candidates(clone, current):
        if branch := _branch(clone, name, is_checked_out=name == current):
            return branch
    if detached := _tip(clone, "HEAD"):
        return Branch(detached, is_checked_out=True)
    if any(clone.git_dir.glob("refs/heads/*")) or _has_packed_branch(clone):
        raise ProfilehouseError(
            "HEAD names no commit, so the default branch is unknown. "
            "Set it with `git symbolic-ref HEAD refs/heads/BRANCH`."
        )
    return None


def _candidates(clone: Clone, current: str | None) -> list[str]:
    own = current if clone.is_bare else None
    prefix = _tracking_prefix(clone)
    usual = sorted(_USUAL_NAMES, key=lambda name: name != current)
    names = (own, _target(clone, f"{prefix}HEAD", prefix), *usual, current)
    return list(dict.fromkeys(name for name in names if name))


def _branch(clone: Clone, name: str, is_checked_out: bool) -> Branch | None:
    """The local branch, unless it is merely an old copy of the one that was fetched."""
    local_ref, fetched_ref = f"refs/heads/{name}", _tracking_prefix(clone) + name
    local, fetched = _tip(clone, local_ref), _tip(clone, fetched_ref)
    if not local:
        return Branch(fetched, is_checked_out) if fetched else None
    if not fetched or fetched == local or _once_was(clone, local_ref, fetched):
        return Branch(local, is_checked_out)
    if clone.has_ancestor(fetched, local) or _once_was(clone, fetched_ref, local):
        return Branch(fetched, is_checked_out)
    if clone.has_ancestor(local, fetched):
        return Branch(local, is_checked_out)
    warning = f"{name} and its remote branch have diverged; the local one was read. Pull to mend."
    return Branch(local, is_checked_out, warning)


def _once_was(clone: Clone, ref: str, commit: str) -> bool:
    """Whether the ref's last move was away from this commit, as in a reset or a force push."""
    log = clone.git_dir / "logs" / ref
    moves = log.read_bytes().splitlines() if log.is_file() else []
    return bool(moves) and moves[-1].startswith(commit.encode())


def _tracking_prefix(clone: Clone) -> str:
    return f"refs/remotes/{clone.remotes[0].name if clone.remotes else 'origin'}/"


def _target(clone: Clone, ref: str, prefix: str) -> str | None:
    target = clone.refs.ask("symbolic-ref", "--quiet", ref) or ""
    return target.removeprefix(prefix) if target.startswith(prefix) else None


def _tip(clone: Clone, ref: str) -> str | None:
    return clone.refs.ask("rev-parse", "--quiet", "--verify", ref)


def _has_packed_branch(clone: Clone) -> bool:
    packed = clone.git_dir / "packed-refs"
    return packed.is_file() and b" refs/heads/" in packed.read_bytes()
