"""Lines that come back belong to those who wrote them. Each case has a file of its own."""

import pytest
from polars.testing import assert_frame_equal
from repositories import BO, Repo, lines, reading_of

from profilehouse.transforms.git.derivation import Derivation

NAMES = ("deleted", "cut", "edited", "renamed", "relanded", "moved", "retyped", "copied")


def text(name):
    return lines(30, name)


def cut(name):
    return text(name).replace(lines(10, name).removeprefix(lines(5, name)), "")


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("restored") / "lamp")

    def revert(sha, files=()):
        repo.git("revert", "--no-commit", sha)
        return repo.commit(f"Revert\n\nThis reverts commit {sha}.", dict(files), author=BO)

    first = repo.commit(files={f"{name}.py": text(name) for name in NAMES})
    repo.commit("Tidy", {"deleted.py": None, "cut.py": cut("cut"), "moved.py": None})
    repo.commit("Oops", {"deleted.py": text("deleted"), "cut.py": text("cut")}, author=BO)
    repo.commit("Bring back", {"new/home.py": text("moved")}, author=BO)
    mistake = repo.commit("Trim", {f"{name}.py": cut(name) for name in ("edited", "renamed")})
    later = {"renamed.py": None, "other.py": cut("renamed"), "edited.py": cut("edited") + "x\n"}
    between = repo.commit("Go on", later)
    before = Derivation(reading_of(repo))
    revert(mistake)
    feature = repo.commit("Add", {"relanded.py": text("relanded") + lines(4)})
    revert(revert(feature))
    repo.commit("Cut", {"retyped.py": cut("retyped")})
    own = repo.commit("Write", {"retyped.py": cut("retyped") + lines(5), "copy.py": text("copied")})
    expected = {(f"{name}.py", first): 30 for name in ("deleted", "cut", "edited", "relanded")}
    expected |= {(path, first): 30 for path in ("other.py", "new/home.py", "copied.py")}
    expected |= {("edited.py", between): 1, ("relanded.py", feature): 4, ("copy.py", own): 30}
    expected |= {("retyped.py", first): 25, ("retyped.py", own): 5}
    return Derivation(reading_of(repo)), before, expected


def test_lines_that_come_back_have_their_earlier_authors(history):
    tables, _, expected = history
    assert {(path, sha): count for path, sha, count in tables["head_lines"].rows()} == expected


@pytest.mark.parametrize(
    ("subject", "is_restored"),
    [('Back out "Trim"', True), ("Bring the old wicks back", True), ("Add wicks", False)],
)
def test_other_words_for_a_revert_count_too(tmp_path, subject, is_restored):
    repo = Repo.create(tmp_path / "lamp")
    first = repo.commit(files={"cut.py": lines(30), "gone.py": text("gone")})
    repo.commit("Trim", {"cut.py": lines(10), "gone.py": None})
    repo.commit("Go on", {"cut.py": f"top\n{lines(10)}"})
    repo.commit(subject, {"cut.py": f"top\n{lines(30)}", "gone.py": text("gone").upper()})
    owned = Derivation(reading_of(repo))["head_lines"].filter(sha=first)["lines"].sum()
    assert owned == (60 if is_restored else 10)


def test_putting_lines_back_earns_nothing(history):
    tables, *_ = history
    changes = tables["change_roles"].join(tables["commits"], on="sha")
    putting_back = changes.filter(changes["message"].str.contains("Revert|Oops|Bring back"))
    assert (putting_back["lines_added"].sum(), putting_back["counted_added"].sum()) == (79, 0)
    assert not putting_back.filter(putting_back["lines_added"] > 0)["is_counted"].any()


def test_a_later_run_finds_the_same(history):
    tables, before, _ = history
    reading = {name: tables[name] for name in ("commits", "parents", "files", "file_changes")}
    later = Derivation(reading, previous=lambda table: before[table.name])
    assert_frame_equal(later["replayed_changes"], tables["replayed_changes"])
