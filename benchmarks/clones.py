"""Loads a repository as it stood at one commit, without changing the user's clone."""

import subprocess
from pathlib import Path

import profilehouse


def git(clone: Path, *arguments: str) -> str:
    command = ["git", "-C", str(clone), *arguments]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode(errors="replace")


def load_at(clone: Path, commit: str, warehouse: Path) -> None:
    """A second call for the same warehouse moves its branch, and reads only what is new."""
    copy = warehouse.with_suffix(".git")
    if not copy.exists():
        copy.mkdir(parents=True)
        git(copy, "init", "--bare", "--initial-branch=main")
        objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
        (copy / "objects/info/alternates").write_text(objects)
    git(copy, "update-ref", "refs/heads/main", git(clone, "rev-parse", commit).strip())
    if failure := profilehouse.run(warehouse=warehouse, repos=[copy]).failure:
        raise SystemExit(failure)
