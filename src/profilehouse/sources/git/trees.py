"""The files of one commit."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from profilehouse.sources.git.git import Git, GitError


class Version(NamedTuple):
    """A file as one commit has it. `blob` is the id of its contents."""

    path: bytes
    mode: str
    blob: str


def files_at(store: Git, commit: str) -> list[Version]:
    try:
        entries = store.run("ls-tree", "-r", "-z", commit).split(b"\0")[:-1]
    except GitError:  # A partial clone may lack the folders.
        return []
    return [_version(*entry.split(b"\t", 1)) for entry in entries]


def as_subtree(files: list[Version], arrivals: Iterable[Version]) -> dict[bytes, Version]:
    """A parent's files by their new paths, if a merge put all of them into a folder.

    Git's search for renames misses each file whose old name the other parent also uses.
    """
    blobs = {file.path: file.blob for file in files}
    folders = Counter(
        file.path[:end]
        for file in arrivals
        for end in range(1, len(file.path))
        if file.path[end - 1 : end] == b"/" and blobs.get(file.path[end:]) == file.blob
    )
    for folder, _ in folders.most_common(1):
        if not any(path.startswith(folder) for path in blobs):
            return {folder + file.path: file for file in files}
    return {}


def _version(details: bytes, path: bytes) -> Version:
    mode, _, blob = details.decode().split()
    return Version(path, mode, blob)
