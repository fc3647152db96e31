"""Applies hunks to a file that is known only by the version that wrote each of its lines."""

from array import array
from collections.abc import Iterator, Sequence
from typing import TypeAlias

Lines: TypeAlias = "array[int]"
UNKNOWN = -1


def lines_by(version: int, count: int = 1) -> Lines:
    return array("i", (version,)) * count


def patched(
    old: Lines, hunks: Sequence[int], version: int, is_ignored: bool
) -> tuple[Lines, Lines]:
    """The file after a change, and the lines that the change took out."""
    new, removed, own, done = array("i"), array("i"), lines_by(version), 0
    for start, count, _, added in _each(hunks):
        first = start - 1 if count else start  # An insertion names the line before it.
        if first + count > len(old):  # The reading does not reach back to these lines.
            old = old + lines_by(UNKNOWN, first + count - len(old))
        new += old[done:first]
        done = first + count
        if not count:
            new += own * added
        elif is_ignored:
            new.extend(old[first + line * count // added] for line in range(added))
        else:
            removed += old[first:done]
            new += own * added
    new += old[done:]
    return new, removed


def merged(so_far: Lines, from_parent: Lines, first_hunks: Sequence[int], version: int) -> Lines:
    """A merge's line comes from the first parent that has it, as in git blame."""
    for _, _, start, added in _each(first_hunks):
        for line in range(start - 1, start - 1 + added):
            if so_far[line] == version:
                so_far[line] = from_parent[line] if line < len(from_parent) else UNKNOWN
    return so_far


def _each(hunks: Sequence[int]) -> Iterator[tuple[int, int, int, int]]:
    numbers = iter(hunks)
    return zip(numbers, numbers, numbers, numbers, strict=True)
