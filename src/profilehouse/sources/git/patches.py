"""Compare pairs of file contents, all in one git process.

Git compares many files at once only as two trees, so the pairs are put in trees of our own. That
way a merge is read like any commit, a file that the clone lacks stops nothing, and the versions
of a file are unpacked one after another, which is faster.
"""

import re
import tempfile
from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from profilehouse.sources.git.git import Git, lines

Pair = tuple[str | None, str | None]  # The old and the new blob. None is no file.

# With no line of context git takes a short cut, and its counts can differ from --numstat's.
_DIFF = ("diff-tree", "--stdin", "--patch", "--unified=1", "--no-renames", "--diff-algorithm=myers")
_FILE = b"\ndiff --git a/"
# Any @@ line, then the unchanged, the deleted and the added lines. A backslash starts a remark.
_HUNK = re.compile(
    rb"(?:\n@@ -(\d+),?(\d*) \+(\d+),?(\d*).*)?"
    rb"((?:\n .*)*+)((?:\n[-\\].*)*+)((?:\n[+\\].*)*+)"
)
# What git holds in place of a file that Git LFS stores.
LFS_POINTER = re.compile(rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\r?\n")
_STARTS_AS_POINTER = re.compile(
    rb"\n@@ -[01]\b.*\n(?:[ -]|(?:[-\\].*\n)*+\+)" + LFS_POINTER.pattern
)
_CHUNK = 1 << 20


class Patch(NamedTuple):
    hunks: list[int]
    """Four numbers for each hunk, as in its @@ line with no context."""
    added: bytes
    is_binary: bool


def read_patches(store: Git, pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Patch]]:
    if not pairs:
        return
    with tempfile.TemporaryDirectory(prefix="profilehouse-trees-") as scratch:
        writer = Git(store.directory, {"GIT_OBJECT_DIRECTORY": scratch})
        trees = [_tree(writer, side) for side in zip(*pairs, strict=True)]
        reader = Git(
            store.directory, {**store.variables, "GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{scratch}"'}
        )
        with reader.stream(*_DIFF, stdin=lines([" ".join(trees)])) as output:
            for text in _files(output):
                yield pairs[int(text[:8])], _parse(text)


def _parse(text: bytes) -> Patch:
    start = text.find(b"\n@@ ")
    if start < 0:
        return Patch([], b"", is_binary=b"\nBinary files " in text)
    if _STARTS_AS_POINTER.match(text, start):
        return Patch([], b"", is_binary=True)
    hunks: list[int] = []
    additions = []
    old = new = 0  # The numbers of the next lines.
    for old_start, old_count, new_start, new_count, same, minus, plus in _HUNK.findall(text, start):
        if old_start:  # A range of no lines is named after the line before it.
            old, new = int(old_start) + (old_count == b"0"), int(new_start) + (new_count == b"0")
        unchanged, deleted, added = same.count(b"\n"), minus.count(b"\n-"), plus.count(b"\n+")
        old, new = old + unchanged, new + unchanged
        if deleted or added:
            hunks += old - (not deleted), deleted, new - (not added), added
            old, new = old + deleted, new + added
            additions.append(plus)
    return Patch(hunks, b"".join(additions).replace(b"\n+", b"\n")[1:], is_binary=False)


def _tree(writer: Git, blobs: Sequence[str | None]) -> str:
    entries = (f"100644 blob {blob}\t{number:08}" for number, blob in enumerate(blobs) if blob)
    return writer.run("mktree", "--missing", stdin=lines(entries)).decode().strip()


def _files(output: IO[bytes]) -> Iterator[bytes]:
    """Each file's part of the output, from its name on."""
    output.readline()  # The two trees' ids.
    output.read(len(_FILE) - 1)
    parts: list[bytes] = []
    while chunk := output.read(_CHUNK):
        # A chunk ends with a whole line, less its line break, so that no heading is cut in two.
        chunk = (b"\n" if parts else b"") + (chunk + output.readline()).removesuffix(b"\n")
        first, *others = chunk.split(_FILE)
        parts.append(first)
        for other in others:
            yield b"".join(parts)
            parts = [other]
    if parts:
        yield b"".join(parts)
