"""What stands when a later reading lacks commits of an earlier one."""

from datetime import datetime

import polars as pl
import pytest
from repositories import ANA, BO, Repo, lines, reading_of

from profilehouse import write_readings
from profilehouse.sources.git.succession import succession
from profilehouse.transforms.git.derivation import Derivation


@pytest.fixture(scope="module")
def forge(tmp_path_factory):
    """Branch `n` has n commits. `rewritten` has the first three, and one of its own."""
    repo = Repo.create(tmp_path_factory.mktemp("succession") / "lantern")
    repo.git("config", "uploadpack.allowFilter", "true")
    for number in range(1, 8):
        repo.commit(f"{number}", {"lamp.py": lines(number)}, author=(ANA, BO)[number % 2])
        repo.git("branch", f"{number}")
    repo.git("switch", "--create", "rewritten", "3")
    repo.commit("x")
    return repo


@pytest.fixture(scope="module")
def read(forge):
    readings = {}

    def read(spec):
        """As in `5`, `5 --depth=1`."""
        if spec not in readings:
            branch, *options = spec.split()
            folder = forge.path.with_name(spec)
            readings[spec] = reading_of(forge.clone(folder, "--bare", "-b", branch, *options))
        return noting(readings[spec], read_at=datetime(2026, 1, 1))

    return read


def noting(reading, **facts):
    heading = reading["repository"].with_columns(**{k: pl.lit(v) for k, v in facts.items()})
    return reading | {"repository": heading}


def subjects(reading):
    return "".join(reading["commits"].sort("position")["message"])


@pytest.mark.parametrize(
    ("earlier", "later", "commits", "is_shallow", "said"),
    [
        ("5", "7", "1234567", False, None),
        ("5", "3", "12345", False, "is behind"),
        ("5", "5 --depth=1", "12345", False, "is shallow"),
        ("5", "3 --depth=1", "12345", False, "is behind"),
        ("5", "6 --depth=1", "123456", False, "1 commit more"),
        ("5", "7 --depth=3", "1234567", False, "2 commits more"),
        ("5", "7 --depth=1", "12345", False, "does not reach back"),
        ("5", "rewritten", "123x", False, "has lost 2 commits"),
        ("5", "rewritten --depth=1", "12345", False, "is kept"),
        ("5 --depth=1", "6 --depth=1", "56", True, "1 commit more"),
        ("7 --depth=3", "5", "1234567", False, "4 commits more"),
        ("7 --depth=1", "7", "1234567", False, None),
    ],
)
def test_only_a_rewrite_takes_commits_away(read, earlier, later, commits, is_shallow, said):
    reading, warning = succession(read(earlier), read(later))
    assert (subjects(reading), reading["repository"]["is_shallow"][0]) == (commits, is_shallow)
    assert said in warning if said else warning is None


@pytest.mark.parametrize(
    ("earlier", "later"),
    [("5", "7 --depth=3"), ("7 --depth=3", "5"), ("7", "7 --filter=blob:none")],
)
def test_two_parts_give_what_one_whole_reading_gives(read, earlier, later):
    both, whole = succession(read(earlier), read(later)).reading, read("7")
    for name in whole.keys() - {"repository"}:
        assert sorted(both[name].rows()) == sorted(whole[name].rows()), name
    assert Derivation(both)["head_lines"]["lines"].to_list() == [1] * 7


@pytest.mark.parametrize(
    ("later", "commits"), [("3", "123"), ("3 --depth=1", "123"), ("7 --depth=1", "12345")]
)
def test_the_clone_that_had_the_commits_can_take_them_away(read, later, commits):
    later = noting(read(later), former_heads=read("5")["repository"]["head"].to_list())
    assert subjects(succession(read("5"), later).reading) == commits


def test_a_clone_with_unpushed_or_older_work_rewrites_nothing(read):
    unpushed = noting(read("rewritten"), remote_head=read("3")["repository"]["head"][0])
    commits = read("rewritten")["commits"].with_columns(pl.col("committed_at").dt.offset_by("-1d"))
    for later in (unpushed, read("rewritten") | {"commits": commits}):
        assert subjects(succession(read("5"), later).reading) == "12345"


def test_a_shallow_reading_of_version_1_does_not_name_the_parent_that_it_lacks(read):
    for spec, commits in (("6 --depth=2", "123456"), ("6 --depth=1", "12345")):
        later = read(spec)
        parents = later["parents"].filter(pl.col("parent_sha").is_in(set(later["commits"]["sha"])))
        assert subjects(succession(read("5"), later | {"parents": parents}).reading) == commits


def test_a_clone_that_was_read_before_another_can_still_rewind(repo, tmp_path):
    def commits(*clones):
        return write_readings([str(clone) for clone in clones], tmp_path / "out")[-1].commits

    for _ in range(3):
        repo.commit()
    other = repo.clone(tmp_path / "other", remote=repo.git("remote", "get-url", "origin"))
    assert commits(repo) == 3
    other.commit()
    assert commits(other, repo) == 4
    repo.git("reset", "--hard", "HEAD~")
    assert commits(repo) == 2
