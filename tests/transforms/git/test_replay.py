"""The replay of hunks, against git blame and against itself."""

import random
import re
from collections import Counter

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from repositories import BO, Repo, lines

from profilehouse.schemas.discovery import derived_tables
from profilehouse.sources.git.branches import default_branch
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.extraction import extract
from profilehouse.sources.git.registry import Registry
from profilehouse.transforms.git import replay
from profilehouse.transforms.git.derivation import Derivation

DAY = 24 * 60 * 60


def reading_of(repo):
    with open_clone(str(repo)) as clone:
        branch = default_branch(clone)
        registry = Registry(repo.path.parent)
        repository = registry.recognise(clone, branch.head)
        return extract(clone, branch, repository)


def after(earlier, reading):
    return Derivation(reading, previous=lambda table: earlier[table.name])


def owners(tables):
    return {(path, sha): count for path, sha, count in tables["head_lines"].rows()}


def blamed(repo):
    return Counter(
        (path, sha)
        for path in repo.git("ls-tree", "--name-only", "HEAD").split()
        for sha in re.findall(r"(?m)^(\w{40}) ", repo.git("blame", "-p", "HEAD", "--", path))
    )


class History:
    """Random commits on three branches. No line is written twice, so a diff has one answer."""

    def __init__(self, repo, seed):
        self.repo, self.random, self.count = repo, random.Random(seed), 0
        first = {number: (f"f{number}.py", self.new_lines(30)) for number in range(3)}
        self.trees, self.stream = [], []
        self.tips = [self.add(first, [])] * 3

    def new_lines(self, count):
        self.count += count
        return [(self.random.random(), self.count - line) for line in range(count)]

    def add(self, tree, parents):
        self.trees.append(tree)
        time = 1_700_000_000 + len(self.trees) * 3 * DAY
        self.stream += ["commit refs/heads/main", f"mark :{len(self.trees)}"]
        self.stream += [f"committer Ana Quill <ana@acme.example> {time} +0000", "data 0"]
        self.stream += map("{} :{}".format, ("from", "merge"), parents)
        self.stream.append("deleteall")
        for path, held in tree.values():
            text = "".join(f"line {number} at {place}\n" for place, number in sorted(held))
            self.stream += [f"M 644 inline {path}", f"data {len(text)}", text]
        return len(self.trees)

    def edited(self, tree):
        number = self.random.choice(list(tree))
        path, held = tree[number]
        held = [line for line in held if self.random.random() > 0.05] + self.new_lines(2)
        return tree | {number: (f"g{self.count}.py" if self.random.random() < 0.15 else path, held)}

    def joined(self, ours, theirs):
        return {
            number: (max(path, theirs[number][0]), list({*held, *theirs[number][1]}))
            for number, (path, held) in ours.items()
        }

    def grow(self, commits):
        for _ in range(commits):
            one, other = self.random.sample(range(3), 2)
            parents = list(dict.fromkeys([self.tips[one], self.tips[other]]))
            tree = self.trees[parents[0] - 1]
            if self.random.random() < 0.35:
                tree = self.joined(tree, self.trees[parents[-1] - 1])
                tree = self.edited(tree) if self.random.random() < 0.3 else tree
                self.tips[one] = self.add(tree, parents)
            else:
                self.tips[one] = self.add(self.edited(tree), parents[:1])
        # The head is whichever branch moved last, so it often jumps as in a force push.
        self.repo.git("fast-import", "--force", stdin="\n".join(self.stream).encode() + b"\n")


@pytest.mark.parametrize("seed", range(2))
def test_random_histories_agree_with_blame_and_with_a_fresh_replay(tmp_path, seed):
    history = History(Repo.create(tmp_path / "lamp"), seed)
    tables = None
    for commits in (20, 6, 1, 8):
        history.grow(commits)
        reading = reading_of(history.repo)
        fresh = Derivation(reading)
        tables = after(tables, reading) if tables else fresh
        assert_frame_equal(tables["replayed_changes"], fresh["replayed_changes"])
        assert owners(tables) == blamed(history.repo)
    assert reading["commits"]["is_merge"].any()
    assert reading["file_changes"]["old_path"].count()
    assert tables["change_outcomes"]["reworked_lines"].sum()


@pytest.fixture(scope="module")
def formatted(tmp_path_factory):
    """Ana writes ten lines. Bo reformats the first five, and only later lists that commit."""
    repo = Repo.create(tmp_path_factory.mktemp("formatted") / "lamp")
    first = repo.commit(files={"a.py": lines(10)})
    text = lines(10).replace("line", "LINE", 5)
    second = repo.commit(files={"a.py": text}, author=BO)
    before = Derivation(reading_of(repo))
    repo.commit(files={".git-blame-ignore-revs": f"{second}\n"})
    return first, second, before, reading_of(repo)


def test_deriving_all_tables_at_once_equals_one_by_one(formatted):
    *_, before, reading = formatted
    at_once = {table.name: frame for table, frame in after(before, reading).all_tables()}
    one_by_one = Derivation(reading)
    assert at_once.keys() == derived_tables().keys() | reading.keys()
    for name, frame in at_once.items():
        assert_frame_equal(frame, one_by_one[name], check_row_order=False)


def test_listing_an_old_commit_as_ignored_gives_its_lines_back(formatted):
    first, second, before, reading = formatted
    assert owners(before) == {("a.py", first): 5, ("a.py", second): 5}
    assert before["change_outcomes"].filter(sha=first)["reworked_lines"].item() == 5
    tables = after(before, reading)
    assert tables["head_lines"].filter(path="a.py").rows() == [("a.py", first, 10)]
    assert tables["change_outcomes"].filter(sha=first)["reworked_lines"].item() == 0


def test_only_new_changes_are_replayed(formatted, monkeypatch):
    *_, reading = formatted
    known = Derivation(reading)["replayed_changes"].filter(path="a.py")
    patches, patched = [], replay.patched
    monkeypatch.setattr(replay, "patched", lambda *given: patches.append(given) or patched(*given))
    assert after({"replayed_changes": known}, reading)["replayed_changes"].height == 3
    assert len(patches) == 1


def test_a_change_that_the_clone_lacks_makes_earlier_lines_unknown(formatted):
    first, second, before, _ = formatted
    lacking = before["file_changes"].with_columns(
        pl.when(pl.col("sha") != second).then(name).alias(name) for name in ("hunks", "lines_added")
    )
    reading = {name: before[name] for name in ("commits", "parents", "files")}
    tables = Derivation(reading | {"file_changes": lacking})
    assert owners(tables) == {}
    assert tables["change_outcomes"].filter(sha=first)["surviving_lines"].item() is None


def test_a_history_with_no_file_has_no_lines(tmp_path):
    repo = Repo.create(tmp_path / "lamp")
    repo.commit(files={})
    tables = Derivation(reading_of(repo))
    assert (tables["head_lines"].height, tables["change_outcomes"].height) == (0, 0)
