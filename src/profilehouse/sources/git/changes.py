"""Ask git which files each commit changed, and which of those it renamed."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from profilehouse.sources.git.git import Git, GitError, lines
from profilehouse.sources.git.trees import Version, as_subtree, files_at

SUBMODULE = "160000"

_DIFF_TREE = ("diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw", "--no-abbrev")
# Exact renames are found from the ids alone, so this needs no file's contents.
_EXACT_RENAMES = ("--find-renames=100%",)
_RENAMES = ("--find-renames=50%", "-l5000")
_LONGEST_COMMAND = 100_000  # In bytes; every system allows more.


class Change(NamedTuple):
    parent_number: int
    old: Version | None
    new: Version | None

    @property
    def last(self) -> Version:
        version = self.new or self.old
        assert version
        return version

    @property
    def blobs(self) -> list[str]:
        return [each.blob for each in (self.old, self.new) if each and each.mode != SUBMODULE]


# By request: a commit's id, followed by a parent's if it is to be compared with that one alone.
Changes = dict[str, list[Change]]


def read_changes(store: Git, parents: Mapping[str, Sequence[str]]) -> Changes:
    """Each commit's changes. A commit whose folders a partial clone lacks is left out."""
    changes = _with_renames(store, [sha for sha, ids in parents.items() if len(ids) < 2])
    merges = _readable(store, [sha for sha, ids in parents.items() if len(ids) > 1], "-c")
    # Comparing a merge with a whole parent is slow, and only needed to find a file's old name.
    requests = [
        f"{sha} {parents[sha][number]}"
        for sha, merged in merges.items()
        for number in {change.parent_number for change in merged if not change.old}
    ]
    whole = _with_renames(store, requests)
    for sha, merged in merges.items():
        sources = [
            _old_names(store, parent, whole.get(f"{sha} {parent}", []), merged, number)
            for number, parent in enumerate(parents[sha])
        ]
        changes[sha] = list(_own_changes(merged, sources))
    return changes


def _old_names(
    store: Git, parent: str, compared: list[Change], merged: list[Change], number: int
) -> dict[Version | None, Version | None]:
    """The parent's version of each of a merge's files that it has under another name."""
    sources = {change.new: change.old for change in compared}
    wanted = [each.new for each in merged if each.parent_number == number and not each.old]
    if any(wanted):
        arrivals = (change.new for change in compared if change.new)
        subtree = as_subtree(files_at(store, parent), arrivals)
        sources |= {new: subtree[new.path] for new in wanted if new and new.path in subtree}
    return sources


def _own_changes(
    merged: list[Change], sources: list[dict[Version | None, Version | None]]
) -> Iterator[Change]:
    """A merge's changes to the files that differ from every parent's, in contents or in name."""
    for start in range(0, len(merged), len(sources)):
        file = [
            change._replace(old=change.old or sources[change.parent_number].get(change.new))
            for change in merged[start : start + len(sources)]
            if change.old or change.new
        ]
        same = [each for each in file if each.old and each.new and each.old.blob == each.new.blob]
        yield from same[:1] or [change for change in file if change.old] or file[:1]


def _with_renames(store: Git, requests: Sequence[str]) -> Changes:
    changes = _readable(store, requests, *_EXACT_RENAMES)
    suspects = {key: ends for key, each in changes.items() if (ends := _rename_ends(each))}
    blobs = (end.last.blob for ends in suspects.values() for end in ends)
    closed = set.union(*store.out_of_reach(blobs))
    whole = []
    for request, ends in suspects.items():
        present = [end for end in ends if end.last.blob not in closed]
        if present == ends:
            whole.append(request)
        elif _rename_ends(present):
            others = set(changes[request]) - set(present)
            changes[request] = [*others, *_renames_among(store, request, present)]
    return changes | _listed(store, whole, *_RENAMES)


def _rename_ends(changes: list[Change]) -> list[Change]:
    """The added and the deleted files, if there are both."""
    ends = [change for change in changes if not (change.old and change.new) and change.blobs]
    return ends if any(end.old for end in ends) and any(end.new for end in ends) else []


def _renames_among(store: Git, request: str, ends: list[Change]) -> list[Change]:
    """Git would stop at a missing file and open a huge one, so it is shown only the others."""
    paths = {end.last.path for end in ends}
    literals = [f":(literal){os.fsdecode(path)}" for path in sorted(paths)]
    if sum(map(len, literals)) > _LONGEST_COMMAND:
        return ends
    found = _readable(store, [request], *_RENAMES, "--", *literals).get(request, ends)
    return [change for change in found if change.last.path in paths]


def _readable(store: Git, requests: Sequence[str], *options: str) -> Changes:
    """Git stops at the first folder that it lacks, so a failed request is halved."""
    try:
        return _listed(store, requests, *options)
    except GitError:
        missing = store.missing(f"{request.split()[0]}^{{tree}}" for request in requests)
    hopeful = [request for request in requests if f"{request.split()[0]}^{{tree}}" not in missing]
    if len(requests) == 1:
        return {}
    earlier, later = hopeful[: len(hopeful) // 2], hopeful[len(hopeful) // 2 :]
    return _readable(store, earlier, *options) | _readable(store, later, *options)


def _listed(store: Git, requests: Sequence[str], *options: str) -> Changes:
    if not requests:
        return {}
    fields = iter(store.run(*_DIFF_TREE, *options, stdin=lines(requests)).split(b"\0"))
    commits: list[list[Change]] = []
    for field in fields:
        if field.startswith(b":"):
            commits[-1] += _changes(field.decode(), fields)
        elif field:
            commits.append([])
    return dict(zip(requests, commits, strict=True))


def _changes(record: str, paths: Iterator[bytes]) -> list[Change]:
    """A record has a colon for each parent, every version's mode, their blobs, and a status."""
    parents = record.count(":")
    *words, status = record[parents:].split()
    modes, blobs = words[: parents + 1], words[parents + 1 :]
    old_path = next(paths)
    path = next(paths) if status.startswith("R") else old_path
    new = _version(path, modes[-1], blobs[-1])
    return [Change(n, _version(old_path, modes[n], blobs[n]), new) for n in range(parents)]


def _version(path: bytes, mode: str, blob: str) -> Version | None:
    return None if mode == "000000" else Version(path, mode, blob)
