"""Ask git which files each commit changed, and by how many lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from profilehouse.sources.git.git import Git, GitError, lines

_DIFF_TREE = ("diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw", "--no-abbrev")
_WITH_LINES = ("--numstat", "--find-renames=50%", "-l5000", "--diff-algorithm=myers")
# Exact renames are found from the ids alone, so this needs no file's content.
_NAMES_ONLY = ("--find-renames=100%",)
_SUBMODULE = "160000"


@dataclass(slots=True)
class Change:
    old_path: str
    path: str
    modes: tuple[str, str]
    blobs: tuple[str, str]
    added: int | None = None
    deleted: int | None = None

    @property
    def is_deletion(self) -> bool:
        return _is_absent(self.blobs[1])

    @property
    def edits_a_file(self) -> bool:
        """False for a pure rename, a change of mode, a link and a submodule."""
        mode = self.modes[0] if self.is_deletion else self.modes[1]
        return mode.startswith("100") and self.blobs[0] != self.blobs[1]

    @property
    def last_blob(self) -> str:
        return self.blobs[0] if self.is_deletion else self.blobs[1]


Diffs = dict[str, list[Change]]


def read_diffs(store: Git, commits: Sequence[str]) -> Diffs:
    """A partial clone gives changes without line counts, or for some commits nothing at all."""
    try:
        return _diff(store, commits, _WITH_LINES)
    except GitError:
        diffs = _whatever_is_readable(store, commits, _NAMES_ONLY)
    missing = _missing_blobs(store, {blob for each in diffs.values() for blob in _blobs(each)})
    whole = [commit for commit, changes in diffs.items() if missing.isdisjoint(_blobs(changes))]
    return diffs | _whatever_is_readable(store, whole, _WITH_LINES)


def _whatever_is_readable(store: Git, commits: Sequence[str], options: Sequence[str]) -> Diffs:
    try:
        return _diff(store, commits, options)
    except GitError:
        if len(commits) <= 1:
            return {}
    middle = len(commits) // 2
    earlier = _whatever_is_readable(store, commits[:middle], options)
    return earlier | _whatever_is_readable(store, commits[middle:], options)


def _diff(store: Git, commits: Sequence[str], options: Sequence[str]) -> Diffs:
    output = store.run(*_DIFF_TREE, *options, stdin=lines(commits))
    return _parse(iter(output.decode(errors="surrogateescape").split("\0")[:-1]))


def _parse(fields: Iterator[str]) -> Diffs:
    """Git prints a commit's id, then a record of each file, then their line counts in order."""
    diffs: Diffs = {}
    changes: list[Change] = []
    counted = 0
    for field in fields:
        if field.startswith(":"):
            changes.append(_change(field, fields))
        elif "\t" in field:
            _add_counts(changes[counted], field, fields)
            counted += 1
        else:
            changes = diffs[field] = []
            counted = 0
    return diffs


def _change(record: str, fields: Iterator[str]) -> Change:
    old_mode, mode, old_blob, blob, status = record[1:].split()
    old_path = next(fields)
    path = next(fields) if status.startswith("R") else old_path
    return Change(old_path, path, (old_mode, mode), (old_blob, blob))


def _add_counts(change: Change, record: str, fields: Iterator[str]) -> None:
    added, deleted, path = record.split("\t", 2)
    if not path:  # A rename's two paths follow as fields of their own.
        next(fields), next(fields)
    is_binary = added == "-"
    change.added, change.deleted = (0, 0) if is_binary else (int(added), int(deleted))


def _blobs(changes: list[Change]) -> Iterator[str]:
    for change in changes:
        for mode, blob in zip(change.modes, change.blobs, strict=True):
            if mode != _SUBMODULE and not _is_absent(blob):
                yield blob


def _missing_blobs(store: Git, blobs: set[str]) -> set[str]:
    answers = store.run("cat-file", "--batch-check", "--buffer", stdin=lines(blobs)).decode()
    return {line.split()[0] for line in answers.splitlines() if line.endswith(" missing")}


def _is_absent(blob: str) -> bool:
    return not blob.strip("0")
