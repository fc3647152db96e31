"""Files whose lines are unknown, because git holds too much of them or only a pointer."""

import pytest
from repositories import lines, reading_of

from profilehouse.transforms.git.derivation import Derivation


def pointer(number):
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{number:064}\nsize {number}\n"


def large(number):
    return lines(200 + number)


@pytest.mark.parametrize("contents", [pointer, large])
def test_such_a_file_is_data_from_its_arrival_to_its_end(repo, monkeypatch, contents):
    monkeypatch.setattr("profilehouse.sources.git.git.LARGEST_FILE", 1000)
    repo.commit(files={"a.py": "small\n", "lamp.py": lines(9), "lfs.md": f"See\n{pointer(1)}"})
    repo.commit(files={"a.py": contents(1), "model.weights": contents(2)})
    repo.commit(files={"a.py": contents(3)})
    repo.commit(files={"a.py": None, "b.py": contents(3)})
    repo.commit(files={"b.py": None, "c.py": contents(4), "lamp.py": None, "wick.py": lines(10)})
    tables = Derivation(reading_of(repo))
    known = tables["change_roles"].drop_nulls("lines_added")
    assert known.select("path", "old_path", "lines_added").rows() == [
        ("a.py", None, 1),
        ("lamp.py", None, 9),
        ("lfs.md", None, 4),
        ("wick.py", "lamp.py", 1),
    ]
    unknown = tables["change_roles"].join(known, on=["sha", "path"], how="anti")
    assert set(unknown["role"]) == {"data"}
    assert set(tables["head_lines"]["path"]) == {"lfs.md", "wick.py"}
    assert tables["commits"]["has_all_changes"].all()
