import hashlib

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profilehouse.schemas.git.reading import FILE_CHANGES, PARENTS
from profilehouse.transforms.git.derivation import Derivation, empty
from profilehouse.transforms.git.frames import frame_of


def sha(position):
    return hashlib.sha1(str(position).encode()).hexdigest()


def kinds(*messages, parents=None, changes=()):
    """A straight history, except that `parents` gives some positions other parents."""
    graph = {n: [n - 1] for n in range(1, len(messages))} | (parents or {})
    commits = [
        {"sha": sha(n), "position": n, "is_merge": len(graph.get(n, [])) > 1, "message": message}
        for n, message in enumerate(messages)
    ]
    edges = [
        {"sha": sha(n), "parent_number": number, "parent_sha": sha(parent)}
        for n, each in graph.items()
        for number, parent in enumerate(each)
    ]
    rows = [
        {"sha": sha(n), "path": path, "lines_added": added, "lines_deleted": deleted}
        | {"old_blob": "a" if deleted else None, "new_blob": "b"}
        for n, path, added, deleted in changes
    ]
    reading = {
        "commits": pl.DataFrame(commits, schema_overrides={"message": pl.String}),
        "parents": pl.DataFrame(edges, schema=empty(PARENTS).schema),
        "file_changes": pl.DataFrame(rows, schema=empty(FILE_CHANGES).schema),
    }
    tables = Derivation(reading)
    return tables["commit_kinds"].join(
        tables["commit_reverts"], "sha", "left", maintain_order="left"
    )


def links(*messages, **options):
    """The position of each reverted commit, with that of its revert."""
    position = {sha(n): n for n in range(len(messages))}
    rows = kinds(*messages, **options).select("sha", "reverted_by").drop_nulls().rows()
    return {position[reverted]: position[revert] for reverted, revert in rows}


DECLARED = {
    "feat(ui)!: fix the lamp to the wall": "feature",
    "Fix: add a guard": "fix",
    "fix (glass): soot": "fix",
    "fix(glass) soot": "fix",
    "Feature - dimmer": "feature",
    "feat dimmer": "feature",
    "Feature/dimmer (#3)": "feature",
    "docs: add a fix": "docs",
    "Merged PR 41: feat(lamp): dimmer": "feature",
    "Pull request #7: fix: soot": "fix",
    "[PATCH v2 1/3] fix: soot": "fix",
    "fixup! perf: fewer matches": "performance",
    "LAMP-3 feat: dimmer": "feature",
    "[LAMP-3] chore: add a dimmer": "chore",
    "[2.x] [Fix-12][ui] soot": "fix",
    "[BUGFIX] Soot": "fix",
    "gpu: tests: add a dimmer": "tests",
    "BUG: soot": "fix",
    "ENH, DOC: dimmer": "feature",
    "MAINT: fix the wick": "chore",
    "ENH Dimmer": "feature",
    "feat（灯）：调光": "feature",
    "【修复】灯芯": "fix",
    "fix\u00a0: suie": "fix",
    "✨ Dimmer": "feature",
    ":bug: Short wick": "fix",
    "🚑️ Short wick": "fix",
    "♻️ Add a base class": "refactoring",
    "✨ fix: soot": "fix",
    'Revert "feat: add dimming"': "revert",
    'Trim it\n\nFixes: 0123456789ab ("Add a wick")': "fix",
    "api: add a dimmer": None,
    "Bug 1204: add a dimmer": None,
    "Fixtures: a lamp": None,
    "Document the fix: soot": None,
    "Test the lamp": None,
    "Add a dimmer\n\nfix: soot\nFixes: #12": None,
}


def test_a_declared_type_is_read_however_it_is_written():
    assert dict(zip(DECLARED, kinds(*DECLARED)["declared_type"], strict=True)) == DECLARED


def test_a_declared_kind_beats_the_wording():
    found = kinds("feat: fix it to the wall", "fix: add a guard", "docs: add a fix")
    assert found["kind"].to_list() == ["feature", "fix", "other"]


def test_a_subject_is_split_into_scope_and_title():
    found = kinds("fix(glass): no soot (#4)", "cpu: x64: add a kernel", "LAMP-3 [ui] Dim it.")
    assert found.select("scope", "title").rows() == [
        ("glass", "no soot"),
        ("cpu x64", "add a kernel"),
        ("ui", "Dim it"),
    ]


def test_wording_decides_where_nothing_is_declared():
    expected = {
        "cpu: x64: add a kernel": "feature",
        "LAMP-3 Implement dimming": "feature",
        "[LAMP-3] Fixed the wick": "fix",
        "Stop the crash on start": "fix",
        "Add unit tests": "other",
        "Fix a typo": "other",
        "Rename the wick": "other",
    }
    assert dict(zip(expected, kinds(*expected)["kind"], strict=True)) == expected


def test_paths_and_sizes_decide_where_the_wording_does_not():
    changes = [
        (0, "src/dimmer.py", 300, 0),
        (0, "tests/test_dimmer.py", 120, 0),
        (0, "docs/lamp.md", 20, 1),
        (1, "src/lamp.py", 3, 1),
        (1, "tests/test_lamp.py", 15, 1),
        (2, "docs/lamp.md", 300, 1),
    ]
    found = kinds(*["Dimming for tall lamps"] * 3, changes=changes)
    assert found["kind"].to_list() == ["feature", "fix", "other"]


def test_an_erased_message_has_no_kind_and_an_empty_one_no_subject():
    assert kinds(None, "").select("subject", "kind").rows() == [(None, None), (None, "other")]


def test_a_subject_is_one_short_line_of_plain_text():
    found = kinds("\n Trim\tthe \x1b\u202ewick\r\nBody", "w" * 5000)
    assert found["subject"].to_list() == ["Trim the wick", "w" * 199 + "…"]


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.lists(st.text("fixrevt:([])!#1 \n✨\"'（"), min_size=20, max_size=40))
def test_any_message_gets_a_kind_that_depends_on_it_alone(messages):
    found = kinds(*messages)["kind"]
    assert not found.has_nulls()
    assert kinds(*reversed(messages))["kind"].reverse().equals(found)


@pytest.mark.parametrize(
    "revert",
    [
        f"Back it out\n\nThis reverts commit {sha(0)}.",
        f"Back it out\n\nThis reverts commit\n{sha(0)[:7]}, which smoked.",
        f"Revert {sha(0)[:9]}",
        'Revert "feat: add a dimmer (#4)" (#9)',
        'Merged PR 9: Revert "feat: add a dimmer"',
        "revert: feat: add a dimmer",
        "Revert dimming (#9)\n\nReverts acme/lantern#4",
        "chore: revert #4 (#9)",
        f'Revert "feat: add a dimmer"\n\nThis reverts commit {sha("rebased away")}.',
    ],
)
def test_a_revert_is_linked_by_hash_number_or_subject(revert):
    assert links("feat: add a dimmer (#4)", "Trim the wick (#5)", revert) == {0: 2}


@pytest.mark.parametrize(
    "message",
    [
        f"Partially revert the dimmer\n\nThis reverts commit {sha(0)}.",
        f"Dim less\n\nThis partly reverts commit {sha(0)}.",
        f"Dim less\n\nWe could revert {sha(0)} instead.",
        'Revert "Fix tests"',
        'Revert "Later"',
    ],
)
def test_a_partial_or_unclear_revert_links_nothing(message):
    assert links("Add a dimmer (#4)", "Fix tests", "Fix tests", message, "Later") == {}


def test_one_revert_can_undo_several_commits():
    assert links("A", "B", f"Undo\n\nThis reverts commits {sha(0)} and {sha(1)}.") == {0: 2, 1: 2}


def test_a_revert_of_a_revert_links_to_the_revert():
    again = 'Revert "Revert "Add a dimmer (#4)" (#5)" (#6)'
    assert links("Add a dimmer (#4)", 'Revert "Add a dimmer (#4)" (#5)', again) == {0: 1, 1: 2}


def test_reverting_a_merge_reverts_what_it_brought_in():
    history = "Start", "Side", "Main", "Merge branch 'main' into side", "More on the side"
    merge, parents = "Merge pull request #4 from bo/side", {2: [0], 3: [1, 2], 5: [2, 4]}
    for revert in (f"Undo\n\nThis reverts commit {sha(5)}, reversing", "Revert #4"):
        assert links(*history, merge, revert, parents=parents) == {1: 6, 4: 6}


@pytest.mark.parametrize(
    ("merge", "kept"),
    [("Merge remote-tracking branch 'upstream/main'", 2), ("Merge branch 'side'", 1)],
)
def test_undoing_an_update_or_the_other_side_of_a_merge_blames_nobody(merge, kept):
    revert = f"Undo\n\nThis reverts commit {sha(3)}, reversing\nchanges made to {sha(kept)}."
    assert links("Start", "Side", "Main", merge, revert, parents={2: [0], 3: [2, 1]}) == {}


def test_a_commit_is_judged_again_only_if_its_message_or_its_changes_differ():
    commits = pl.DataFrame({"sha": ["a", "b", "c"], "is_merge": False, "message": "fix: it"})
    before = Derivation({"commits": commits, "file_changes": empty(FILE_CHANGES)})["commit_kinds"]
    reading = {
        "commits": commits.with_columns(message=pl.Series(["fix: it", None, "fix: it"])),
        "file_changes": frame_of(FILE_CHANGES, [{"sha": "c", "path": "a.py", "lines_added": 1}]),
    }
    after = Derivation(reading, previous=lambda _: before.with_columns(title=pl.lit("as before")))
    assert after["commit_kinds"]["title"].to_list() == ["as before", None, "it"]
