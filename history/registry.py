"""Recognise a repository from one reading to the next, and keep different ones apart."""

import itertools
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from profilehouse.history.clones import Clone
from profilehouse.history.state import STATE_FOLDER, read_json, write_json
from profilehouse.history.text import digest, one_line, storable_name


@dataclass(frozen=True)
class Traits:
    """How a clone can be recognised; all are hashes."""

    remote: str
    is_hosted: bool
    root: str
    head: str
    place: str
    inode: str


@dataclass(frozen=True)
class Repository:
    key: str
    name: str
    traits: Traits

    @property
    def folder(self) -> str:
        slug = re.sub(r"[^a-z0-9]+", "-", self.name.lower())[:60].strip("-")
        return f"{slug or 'repo'}-{self.key[:8]}"


class Registry:
    """The repositories that have been read into one output folder."""

    def __init__(self, out: Path) -> None:
        self._path = out / STATE_FOLDER / "repositories"
        self._known: dict[str, Repository] = {}
        self._read_now: set[str] = set()
        self._last_read = datetime.min.replace(tzinfo=UTC)
        with suppress(TypeError, KeyError, ValueError):
            saved = read_json(self._path)
            self._last_read = datetime.fromisoformat(saved["last_read"])
            for key, name, traits in saved["repositories"]:
                self._known[key] = Repository(key, name, Traits(**traits))

    def recognise(self, clone: Clone, root: str, head: str) -> Repository:
        traits = _traits_of(clone, root, head)
        earlier = self._earlier(clone, traits)
        key = earlier.key if earlier else self._new_key(traits)
        taken = {other.name.casefold() for other in self._known.values() if other.key != key}
        name = next(name for name in _names_for(clone, key) if name.casefold() not in taken)
        return Repository(key, name, traits)

    def was_read_now(self, repository: Repository) -> bool:
        return repository.key in self._read_now

    def remember(self, repository: Repository) -> None:
        self._known[repository.key] = repository
        self._read_now.add(repository.key)
        self._save()

    def next_read_at(self) -> datetime:
        """Later than every earlier reading, even if the clock has been set back."""
        self._last_read = max(datetime.now(UTC), self._last_read + timedelta(microseconds=1))
        self._save()
        return self._last_read

    def _earlier(self, clone: Clone, traits: Traits) -> Repository | None:
        for is_same in (_has_same_address, _is_same_clone, _is_in_same_place, _was_copied):
            for known in self._known.values():
                # A copy that is read beside its original is a fork, not a move.
                is_fork = is_same is _was_copied and self.was_read_now(known)
                if not is_fork and is_same(clone, traits, known.traits):
                    return known
        return None

    def _new_key(self, traits: Traits) -> str:
        origin = traits.remote if traits.is_hosted else digest(traits.remote, traits.root)
        keys = (digest(origin, str(number)) for number in itertools.count())
        return next(key for key in keys if key not in self._known)

    def _save(self) -> None:
        rows = [(each.key, each.name, asdict(each.traits)) for each in self._known.values()]
        write_json(self._path, {"last_read": self._last_read.isoformat(), "repositories": rows})


def _has_same_address(clone: Clone, now: Traits, then: Traits) -> bool:
    return now.is_hosted and now.remote == then.remote


def _is_same_clone(clone: Clone, now: Traits, then: Traits) -> bool:
    """Moved on its disk, or its remote was renamed. Keeping the old remote as well is a fork."""
    others = {digest(remote.address) for remote in clone.remotes} - {now.remote}
    if now.inode != then.inode or then.remote in others:
        return False
    return now.root == then.root or clone.has_ancestor(now.head, then.head)


def _is_in_same_place(clone: Clone, now: Traits, then: Traits) -> bool:
    return now.place == then.place and now.remote == then.remote


def _was_copied(clone: Clone, now: Traits, then: Traits) -> bool:
    """A move to another disk looks like this."""
    return now.remote == then.remote and clone.has_ancestor(now.head, then.head)


def _traits_of(clone: Clone, root: str, head: str) -> Traits:
    remote = clone.remotes[0] if clone.remotes else None
    # Inode numbers are reused, so the time of a file that git writes only once goes with it.
    description = clone.git_dir / "description"
    made_at = description.stat().st_mtime_ns if description.exists() else 0
    return Traits(
        remote=digest(remote.address if remote else ""),
        is_hosted=bool(remote and remote.host),
        root=root,
        head=head,
        place=digest(str(clone.git_dir)),
        inode=digest(str(clone.git_dir.stat().st_ino), str(made_at)),
    )


def _names_for(clone: Clone, key: str) -> list[str]:
    """The plain name, then longer ones for when another repository has it."""
    remote = clone.remotes[0] if clone.remotes else None
    if remote and remote.host:
        full = f"{remote.host}/{remote.path}"
        names = [remote.path, full] if "/" in remote.path else [full]
    else:
        names = [f"local/{storable_name(one_line(clone.folder_name)) or 'repository'}"]
    return [*names, f"{names[0]}-{key[:6]}", f"{names[0]}-{key}"]
