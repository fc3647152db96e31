"""The clues that a clone holds a repository that was read before."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.commits import root_of
from profilehouse.sources.git.text import digest


@dataclass(frozen=True)
class Traits:
    """How a clone looked when it was read. None of it names a person."""

    remote: str
    is_hosted: bool
    root: str
    head: str
    inode: str
    place: str
    """The way from the output folder to the git directory."""
    host: str = ""
    path: str = ""
    is_ssh: bool = False
    port: str | None = None
    """None if version 0.1 read it, which took no note."""
    is_shallow: bool = False


@dataclass(frozen=True)
class Sighting:
    """A clone as it is now, to compare with earlier ones."""

    clone: Clone
    now: Traits
    out: Path

    def has_same_address(self, then: Traits) -> bool:
        is_same = self.now.is_hosted and self.now.remote == then.remote
        return is_same and self.now.port == (then.port or "")

    def has_other_port(self, then: Traits) -> bool:
        """A server has a port for SSH and one for the web. Two for either are two servers."""
        if not self.now.is_hosted or self.now.remote != then.remote:
            return False
        is_same_protocol = self.now.is_ssh == then.is_ssh
        if is_same_protocol and self.now.port and then.port:
            return False
        if self.now.is_shallow or then.is_shallow:  # The roots are unknown.
            return not is_same_protocol or then.port is None or self._continues(then)
        return self.now.root == then.root

    def has_like_address(self, then: Traits) -> bool:
        """One history behind an SSH alias, or behind a prefix that only a web server adds."""
        if not then.path or self.now.root != then.root:
            return False
        if self.now.host != then.host:
            return self.now.path == then.path and (self.now.is_ssh or then.is_ssh)
        shorter, longer = sorted((self.now.path, then.path), key=len)
        return longer.endswith(f"/{shorter}")

    def is_same_clone(self, then: Traits) -> bool:
        """Moved on its disk, or its remote was renamed. Keeping the old remote too is a fork."""
        others = {digest(remote.address) for remote in self.clone.remotes} - {self.now.remote}
        if self.now.inode != then.inode or then.remote in others:
            return False
        return self.now.root == then.root or self._continues(then)

    def is_in_same_place(self, then: Traits) -> bool:
        has_same_remote = self.now.remote == then.remote and then.port in (None, self.now.port)
        return self.now.place == then.place and has_same_remote

    def was_copied_from(self, then: Traits) -> bool:
        """Moved to another disk. A copy that has grown while its original stays is a fork."""
        is_fork = self.now.head != then.head and (self.out / then.place).exists()
        return self.now.remote == then.remote and not is_fork and self._continues(then)

    def _continues(self, then: Traits) -> bool:
        return self.clone.has_ancestor(self.now.head, then.head)


def traits_of(clone: Clone, head: str, out: Path, known: Iterable[Traits]) -> Traits:
    remote = clone.remotes[0] if clone.remotes else None
    git_dir = clone.git_dir
    is_shallow = (git_dir / "shallow").is_file()
    whole = (each for each in known if each.port is not None and not each.is_shallow)
    roots = {} if is_shallow else {each.head: each.root for each in whole}
    # Inode numbers are reused, so the time of a file that git writes only once goes with it.
    description = git_dir / "description"
    made_at = description.stat().st_mtime_ns if description.exists() else 0
    return Traits(
        remote=digest(remote.address if remote else ""),
        is_hosted=bool(remote and remote.host),
        root=root_of(clone.store, head, roots),
        head=head,
        inode=digest(str(git_dir.stat().st_ino), str(made_at)),
        place=os.path.relpath(git_dir, out) if git_dir.anchor == out.anchor else str(git_dir),
        host=remote.host if remote and remote.host else "",
        path=remote.path.casefold() if remote and remote.host else "",
        is_ssh=bool(remote and remote.is_ssh),
        port=remote.port if remote else "",
        is_shallow=is_shallow,
    )
