"""Reduce each commit's diff to the few figures that a profile needs."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from profilehouse.sources.git.attributes import Marks
from profilehouse.sources.git.diffs import Change, read_diffs
from profilehouse.sources.git.files import RULES_TEXT, facts_of, says_it_is_generated
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.text import digest

# Raise this when the code here would measure a commit differently: it empties the caches.
_METHOD = "1"
# Each git process starts with a cold cache of deltas, so small batches cost a quarter more.
_SMALLEST_BATCH, _LARGEST_BATCH = 200, 2500
_MOST_WORKERS = 8
# Opening every changed file to look for a "generated" header would cost as much as the diffs.
_LINES_WORTH_A_LOOK = 100


class Measure(NamedTuple):
    lines_added: int | None
    lines_deleted: int | None
    languages: Sequence[str]
    skills: Sequence[str]
    files_key: str
    """A hash of the changed files' names."""


UNKNOWN = Measure(None, None, (), (), "")


def rules_key(marks: Marks) -> str:
    """Measures made under another key are out of date."""
    return digest(_METHOD, RULES_TEXT, marks.fingerprint)


def measure_commits(
    store: Git, marks: Marks, commits: Sequence[str]
) -> Iterator[dict[str, Measure]]:
    """Measures in batches, from one git process for each core."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    size = min(max(len(commits) // (2 * workers) + 1, _SMALLEST_BATCH), _LARGEST_BATCH)
    batches = [commits[start : start + size] for start in range(0, len(commits), size)]
    with ThreadPoolExecutor(workers) as pool:
        yield from pool.map(partial(_measure_batch, store, marks), batches)


def _measure_batch(store: Git, marks: Marks, commits: Sequence[str]) -> dict[str, Measure]:
    diffs = read_diffs(store, commits)
    edits = [change for changes in diffs.values() for change in changes if change.edits_a_file]
    written = _written_by_people(store, marks, edits)
    return {
        commit: _measure(diffs[commit], written) if commit in diffs else UNKNOWN
        for commit in commits
    }


def _written_by_people(store: Git, marks: Marks, edits: list[Change]) -> set[int]:
    """The `id` of each edit that is not to a vendored, generated or lock file."""
    marked = marks.exclusions({edit.path for edit in edits})
    kept = [edit for edit in edits if not marked.get(edit.path, facts_of(edit.path).is_excluded)]
    suspects = [edit for edit in kept if _is_large(edit) and edit.path not in marked]
    contents = store.objects(dict.fromkeys(edit.last_blob for edit in suspects))
    generated = {blob for blob, content in contents if says_it_is_generated(content)}
    return set(map(id, kept)) - {id(edit) for edit in suspects if edit.last_blob in generated}


def _is_large(edit: Change) -> bool:
    return (edit.added or 0) + (edit.deleted or 0) >= _LINES_WORTH_A_LOOK


def _measure(changes: list[Change], written: set[int]) -> Measure:
    edits = [change for change in changes if id(change) in written]
    evidence = [facts_of(edit.path) for edit in edits if not edit.is_deletion]
    is_known = all(edit.added is not None for edit in edits)
    names = {path.rpartition("/")[2] for each in changes for path in (each.old_path, each.path)}
    return Measure(
        lines_added=sum(edit.added or 0 for edit in edits) if is_known else None,
        lines_deleted=sum(edit.deleted or 0 for edit in edits) if is_known else None,
        languages=sorted({facts.language for facts in evidence if facts.language}),
        skills=sorted({skill for facts in evidence for skill in facts.skills}),
        files_key=digest(*sorted(names), length=16),
    )
