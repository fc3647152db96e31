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

_DIFF = ("diff-tree", "--stdin", "--patch", "--unified=0", "--no-renames", "--diff-algorithm=myers")
_FILE = b"\ndiff --git a/"
_HUNK = re.compile(rb"\n@@ -(\d+),?(\d*) \+(\d+),?(\d*)")
_ADDED = re.compile(rb"\n\+(.*)")
_CHUNK = 1 << 20


class Patch(NamedTuple):
    text: bytes

    @property
    def is_binary(self) -> bool:
        return b"\nBinary files " in self.text[:300]

    @property
    def hunks(self) -> list[int]:
        # Git leaves out a count of 1.
        return [int(number or 1) for hunk in _HUNK.findall(self.text) for number in hunk]

    @property
    def added(self) -> bytes:
        return b"\n".join(_ADDED.findall(self.text)[1:])  # The first is the +++ heading.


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
                yield pairs[int(text[:8])], Patch(text)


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
