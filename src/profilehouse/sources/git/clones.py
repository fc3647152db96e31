"""Open a clone.

Only its refs and remotes are asked of the clone itself. Its objects are read through an empty
repository of ours, where its configuration, attributes, grafts and hooks do not exist.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.git import Git, GitError
from profilehouse.sources.git.remotes import Remote, read_remotes

# With a HEAD and two folders, this makes a bare repository, in a fraction of `git init`'s time.
_CONFIG = b"[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\nobjectformat = %b\n"


@dataclass(frozen=True)
class Clone:
    folder: Path
    git_dir: Path
    is_bare: bool
    remotes: list[Remote]
    """The one that names the repository comes first."""
    refs: Git
    """Sees the clone's configuration, so it is asked only about refs."""
    store: Git
    """Sees the clone's objects and nothing else."""

    @property
    def folder_name(self) -> str:
        folder = self.git_dir.parent if self.git_dir.name == ".git" else self.folder
        return folder.name.removesuffix(".git")

    @property
    def url(self) -> str | None:
        return self.remotes[0].url if self.remotes else None

    @cached_property
    def tag_listing(self) -> str:
        """A line for each tag: its object's id, then its name."""
        layout = "--format=%(objectname) %(refname:strip=2)"
        return self.refs.ask("for-each-ref", layout, "refs/tags/") or ""

    def has_ancestor(self, commit: str, ancestor: str) -> bool:
        return self.store.ask("merge-base", "--is-ancestor", ancestor, commit) is not None


@contextmanager
def open_clone(path: str) -> Iterator[Clone]:
    folder = _existing_folder(path)
    refs = Git(folder / ".git" if (folder / ".git").exists() else folder)
    object_format, git_dir = _layout(refs)
    is_bare = refs.directory == folder and folder.name != ".git"
    with tempfile.TemporaryDirectory(prefix="profilehouse-git-") as scratch:
        store = _borrow_objects(Path(scratch), git_dir, object_format)
        yield Clone(folder, git_dir, is_bare, read_remotes(refs, git_dir), refs, store)


def _existing_folder(path: str) -> Path:
    folder = Path(os.path.expanduser(path))
    if not path or not folder.is_dir():
        raise ProfilehouseError("there is no such folder. Give the path of a clone.")
    return folder.resolve()


def _layout(refs: Git) -> tuple[str, Path]:
    try:
        answer = refs.run(
            "rev-parse", "--show-object-format", "--path-format=absolute", "--git-common-dir"
        )
    except GitError as error:
        if "not a git repository" not in str(error):
            raise
        raise ProfilehouseError(
            "this is not a git repository. Give the top folder of a clone, or a bare repository."
        ) from None
    object_format, git_dir = os.fsdecode(answer).removesuffix("\n").split("\n", 1)
    return object_format, Path(git_dir)


def _borrow_objects(scratch: Path, git_dir: Path, object_format: str) -> Git:
    for folder in ("refs", "objects"):
        (scratch / folder).mkdir()
    (scratch / "HEAD").write_bytes(b"ref: refs/heads/main\n")
    (scratch / "config").write_bytes(_CONFIG % object_format.encode())
    if (git_dir / "shallow").is_file():
        shutil.copyfile(git_dir / "shallow", scratch / "shallow")
    return Git(scratch, {"GIT_OBJECT_DIRECTORY": str(git_dir / "objects")})
