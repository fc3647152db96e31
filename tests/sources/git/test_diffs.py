import pytest
from repositories import Repo, lines

from profilehouse.sources.git.diffs import read_diff

BEFORE = {"a/b c.py": "-- x\n", "gone.py": "gone\n", "old.py": lines(9), "café.py": "1\n"}
AFTER = {
    "a/b c.py": "++ y\n",
    "gone.py": None,
    "old.py": None,
    "new.py": lines(9),
    "café.py": "2\n",
    "logo.png": b"\0\1",
    "empty": "",
}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("diffs") / "lamp")
    repo.commit(files=BEFORE)
    repo.commit(files=AFTER)
    return repo


@pytest.mark.parametrize("option", ["-U3", "-U0", "--no-prefix", "--color=always", "--binary"])
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8", " \r")]
)
def test_every_changed_file_is_found_however_the_diff_was_saved(repo, option, encoding, end):
    diff = repo.git("diff", option, "HEAD~", "HEAD").replace("\n", end).encode(encoding)
    assert sorted(read_diff(diff).paths) == sorted(AFTER)


def test_a_diff_that_git_did_not_write():
    diff = b"--- src/a.py\t2026-01-01\n+++ src/a.py\t2026-01-02\n@@ -1 +1 @@\n-a\n+b\n"
    assert read_diff(diff) == (["src/a.py"], None)
