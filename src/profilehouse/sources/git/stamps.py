"""Tells without running git that a clone is as it was when it was last looked at."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from profilehouse.sources.git.digests import EXTRACTOR
from profilehouse.sources.git.state import STATE_FOLDER, read_json, write_json
from profilehouse.sources.git.text import digest

_READ = ("HEAD", "config", "shallow", "refs/heads/**/*", "refs/remotes/**/*", "reftable/*.list")
# These can be large or many, and are replaced or added but never edited.
_LISTED = ("description", "packed-refs", "refs/tags/**/*", "objects/pack/*.promisor")


class LastLook(NamedTuple):
    """What git said of a clone."""

    repo_key: str
    repo: str
    digest: str
    warning: str | None


class Stamps:
    def __init__(self, out: Path) -> None:
        self._path = out / STATE_FOLDER / "stamps"
        saved = read_json(self._path)
        self._saved = saved if isinstance(saved, dict) else {}

    def last_look(self, clone: str, stamp: str | None) -> LastLook | None:
        """None if the clone may have changed since."""
        last, *look = self._saved.get(_place(clone), [None])
        return LastLook(*look) if stamp and stamp == last else None

    def note(self, clone: str, stamp: str | None, look: LastLook) -> None:
        self._saved[_place(clone)] = [stamp, *look]

    def save(self) -> None:
        write_json(self._path, self._saved)

    def clear(self) -> None:
        self._path.unlink(missing_ok=True)


def stamp_of(clone: str, *more: str) -> str | None:
    """A hash of the state of every file that the clone's reading depends on, and of `more`.

    None for a clone whose settings or refs lie elsewhere, as a linked worktree's do.
    """
    folder = Path(os.path.expanduser(clone)).resolve()
    git_dir = folder / ".git" if (folder / ".git").exists() else folder
    try:
        if b"[include" in (git_dir / "config").read_bytes().lower():
            return None
        read = [*_files(git_dir, _READ), *_files(folder, [".mailmap"])]
        texts = [f"{file} {file.read_bytes().hex()}" for file in read]
        stats = [(file, file.stat()) for file in _files(git_dir, _LISTED)]
        inode = git_dir.stat().st_ino
    except OSError:
        return None
    states = (f"{file} {one.st_ino} {one.st_size} {one.st_mtime_ns}" for file, one in stats)
    return digest(EXTRACTOR, str(inode), *more, *texts, *states)


def _files(folder: Path, patterns: Iterable[str]) -> list[Path]:
    return sorted(file for pattern in patterns for file in folder.glob(pattern) if file.is_file())


def _place(clone: str) -> str:
    """A path can name a person."""
    return digest(os.path.abspath(os.path.expanduser(clone)))
