"""A task stages only the rows in which its tables differ from the warehouse's."""

import random

import polars as pl
import pytest

from profilehouse import ProfilehouseError
from profilehouse.pipeline.git.differences import Differences
from profilehouse.schemas.git.lines import HEAD_LINES
from profilehouse.schemas.git.reading import ATTRIBUTES, FILE_CHANGES
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.frames import frame_of

REPOSITORY = pl.DataFrame({"repo_key": ["k"], "head": ["abc"]})


def frame(table, rows):
    return pl.DataFrame(sorted(rows), polars_schema(table), orient="row")


def staged(folder, table, rows, before=None):
    """The new rows, and what tells the rows that are gone."""
    folder.mkdir()
    held = None if before is None else {table.name: before}
    Differences(folder, REPOSITORY, held).stage(table, frame(table, rows))
    files = (folder / f"{prefix}{table.name}.parquet" for prefix in ("", "gone_"))
    return [pl.read_parquet(f).drop("repo_key") if f.exists() else pl.DataFrame() for f in files]


@pytest.mark.parametrize("seed", range(5))
def test_the_staged_rows_are_exactly_those_that_differ(seed, tmp_path):
    chance = random.Random(seed)
    old, new = (
        {(f"{n}.py", "abc", chance.randrange(2)) for n in chance.sample(range(30), 20)}
        for _ in range(2)
    )
    stored, _ = staged(tmp_path / "first", HEAD_LINES, old)
    added, gone = staged(tmp_path / "second", HEAD_LINES, new, stored.select("row_hash"))
    assert set(added.drop("row_hash").rows()) == new - old
    assert set(stored.join(gone, on="row_hash").drop("row_hash").rows()) == old - new


def test_a_readings_rows_are_gone_by_their_key(tmp_path):
    old = [("a", "linguist-vendored", "true"), ("b", "linguist-vendored", "true")]
    new = [old[0], ("b", "linguist-vendored", "false")]
    added, gone = staged(tmp_path / "run", ATTRIBUTES, new, frame(ATTRIBUTES, old))
    assert (added.rows(), gone.rows()) == ([new[1]], [("b", "linguist-vendored")])


@pytest.mark.parametrize(
    "edit",
    [
        {"hunks": []},
        {"lines_added": 0},
        {"is_generated": False},
        {"old_path": ""},
        {"old_blob": None, "new_blob": "a"},
        {"imports": ["a", "b"]},
    ],
)
def test_the_slightest_change_of_a_row_is_seen(edit, tmp_path):
    row = {"sha": "abc", "parent_number": 0, "path": "a", "mode": "100644"}
    row |= {"old_blob": "a", "imports": ["ab"]}
    before = {FILE_CHANGES.name: frame_of(FILE_CHANGES, [row])}
    for rows, is_new in (([row], False), ([row | edit], True)):
        Differences(tmp_path, REPOSITORY, before).stage(FILE_CHANGES, frame_of(FILE_CHANGES, rows))
        assert (tmp_path / "file_changes.parquet").exists() == is_new


@pytest.mark.parametrize("row", [("a.py", "abc", 2), ("b.py", "abc", -1)])
def test_a_new_row_is_validated_also_against_those_that_stay(row, tmp_path):
    old = [("a.py", "abc", 1)]
    stored, _ = staged(tmp_path / "first", HEAD_LINES, old)
    with pytest.raises(ProfilehouseError, match="head_lines"):
        staged(tmp_path / "second", HEAD_LINES, [*old, row], stored)
