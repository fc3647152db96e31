"""Applies hunks to a file that is known only by the version that wrote each of its lines."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain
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


def put_back(
    lines: Lines, hunks: Sequence[int], old: Lines, undone_hunks: Sequence[int], version: int
) -> Lines:
    """A revert's lines, once those that the undone change took out of `old` have their writers.

    Contents are not kept, so a run of added lines is the next run of removed ones of its length.
    """
    removed = [old[start - 1 : start - 1 + count] for start, count, _, _ in _each(undone_hunks)]
    removed = [run for run in removed if run]
    places = [range(start - 1, start - 1 + count) for _, _, start, count in _each(hunks) if count]
    places = [place for place in places if lines[place.start] == version]  # Not yet put back.
    if sum(map(len, removed)) == sum(map(len, places)):  # Later edits may have split a run.
        pairs = list(zip(chain(*places), chain(*removed), strict=True))
    else:
        pairs = []
        for place in places:
            lengths = [len(run) for run in removed]
            if len(place) in lengths:
                run, *removed = removed[lengths.index(len(place)) :]
                pairs += zip(place, run, strict=True)
    for line, writer in pairs:
        if lines[line] == version:
            lines[line] = writer
    return lines


def _each(hunks: Sequence[int]) -> Iterator[tuple[int, int, int, int]]:
    numbers = iter(hunks)
    return zip(numbers, numbers, numbers, numbers, strict=True)
