"""Find the default branch, whichever branch happens to be checked out."""

from collections.abc import Iterator
from dataclasses import dataclass

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.clones import Clone

_USUAL_NAMES = ("main", "master", "trunk")
_GUESSED = "no branch is known to be the default, so the one that is checked out was read."
_DIVERGED = "the default branch and its remote have diverged; the longer one was read."
_SET_HEAD = "Run `git remote set-head origin --auto` in the clone to settle it."
_RENAMED = "{new} seems to have replaced {old} as the default branch, and was read. " + _SET_HEAD
_GONE = "the default branch {old} is gone from the remote, so it may be stale. " + _SET_HEAD


@dataclass(frozen=True)
class Branch:
    head: str
    is_checked_out: bool
    warning: str | None = None
    remote_head: str | None = None
    """Where the remote's branch was when the clone last fetched it."""


def default_branch(clone: Clone) -> Branch | None:
    """None when the repository has no commits."""
    prefix = _tracking_prefix(clone)
    current = _target(clone, "HEAD", "refs/heads/")
    local, fetched = _branches(clone, "refs/heads/", prefix)
    is_mirror = clone.is_bare and not fetched
    remote_default = None if is_mirror else _target(clone, f"{prefix}HEAD", prefix)
    usual = sorted(_USUAL_NAMES, key=lambda name: name != current)
    for name in filter(None, (current if clone.is_bare else None, remote_default, *usual)):
        head, warning = _head_of(clone, name, local.get(name), fetched.get(name))
        if head:
            is_gone = name == remote_default and name not in fetched
            renamed = _after_rename(clone, name, head, fetched, is_gone=is_gone)
            return renamed or Branch(head, name == current, warning, fetched.get(name))
    others = local.keys() - {current}
    if head := _tip(clone, "HEAD"):
        return Branch(head, is_checked_out=True, warning=_GUESSED if others else None)
    if len(local) == 1:
        return Branch(local.popitem()[1], is_checked_out=False)
    if local:
        raise ProfilehouseError(
            "HEAD names no commit, so the default branch is unknown. "
            "Set it on the forge, or with `git symbolic-ref HEAD refs/heads/BRANCH`."
        )
    return None


def _after_rename(
    clone: Clone, name: str, head: str, fetched: dict[str, str], *, is_gone: bool
) -> Branch | None:
    """A fetch does not tell a clone that the remote's default branch has another name now."""
    usual = [other for other in _USUAL_NAMES if other in fetched and other != name]
    if is_gone:
        rivals = usual or list(fetched)
    else:
        rivals = [other for other in usual if name in _USUAL_NAMES and fetched[other] != head]
    heirs = [other for other in rivals if clone.has_ancestor(fetched[other], head)]
    if len(heirs) == 1:
        return Branch(fetched[heirs[0]], False, _RENAMED.format(old=name, new=heirs[0]))
    return Branch(head, False, _GONE.format(old=name)) if is_gone else None


def _head_of(
    clone: Clone, name: str, local: str | None, fetched: str | None
) -> tuple[str | None, str | None]:
    """The local branch, unless it is merely an old copy of the fetched one; and any warning."""
    local_ref, fetched_ref = f"refs/heads/{name}", _tracking_prefix(clone) + name
    if not local or not fetched or local == fetched:
        return local or fetched, None
    if _has_left(clone, fetched_ref, local):
        return fetched, None
    if _has_left(clone, local_ref, fetched) or clone.has_ancestor(local, fetched):
        return local, None
    counts = clone.store.run("rev-list", "--left-right", "--count", f"{local}...{fetched}", "--")
    unpushed, unpulled = map(int, counts.split())
    return fetched if unpulled >= unpushed else local, _DIVERGED if unpushed else None


def _has_left(clone: Clone, ref: str, commit: str) -> bool:
    """Whether the ref was once at this commit, which tells a force push from work not pushed."""
    places = (clone.refs.ask("rev-list", "--walk-reflogs", ref, "--") or "").split()
    # The log lists where each move ended. One step further back is where the first began.
    return commit in places or commit == _tip(clone, f"{ref}@{{{len(places)}}}")


def _tracking_prefix(clone: Clone) -> str:
    return f"refs/remotes/{clone.remotes[0].name if clone.remotes else 'origin'}/"


def _target(clone: Clone, ref: str, prefix: str) -> str | None:
    target = clone.refs.ask("symbolic-ref", "--quiet", ref) or ""
    return target.removeprefix(prefix) if target.startswith(prefix) else None


def _tip(clone: Clone, ref: str) -> str | None:
    return clone.refs.ask("rev-parse", "--quiet", "--verify", ref)


def _branches(clone: Clone, *prefixes: str) -> Iterator[dict[str, str]]:
    """For each prefix, the tip of each branch under it."""
    listing = clone.refs.ask("for-each-ref", "--format=%(refname) %(objectname)", *prefixes) or ""
    tips = dict(line.rsplit(" ", 1) for line in listing.split("\n") if line)
    for prefix in prefixes:
        own = (ref for ref in tips if ref.startswith(prefix) and ref != f"{prefix}HEAD")
        yield {ref.removeprefix(prefix): tips[ref] for ref in own}
