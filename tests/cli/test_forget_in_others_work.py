"""After `forget`, the person is gone from pairs' names and from merges of their pull requests."""

import pytest
from repositories import Repo
from running import invoke, query

import profilehouse

pytestmark = pytest.mark.slow

ZELDA = "Zélda Xanthörpe <zx@cedar.example>"


def test_a_pair_and_a_forks_owner_no_longer_name_them(tmp_path, warehouse):
    repo = Repo.create(tmp_path / "lantern")
    repo.commit("Light it")
    repo.commit("Trim it", author="Ana Quill and Zélda Xanthörpe <pair@acme.example>")
    repo.git("switch", "--create", "topic")
    repo.commit("Add a hook", author=ZELDA)
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", "topic")
    repo.commit("Merge pull request #7 from wickwork/topic", {})
    profilehouse.run([], warehouse, repos=repo.path)
    assert invoke("forget", "zx@cedar.example", "--yes", "--warehouse", warehouse).exit_code == 0

    repo.commit("Thank @wickwork and Xanthorpe, Zelda")
    profilehouse.run([], warehouse, repos=repo.path)
    assert query(warehouse, "select name, commits from contributors") == [("Ana Quill", 3)]
    assert query(warehouse, "select message from _kept.reading_commits order by position")[-2:] == [
        ("Merge pull request #7 from [forgotten]/topic",),
        ("Thank @[forgotten] and [forgotten]",),
    ]
    assert "xanth" not in str(query(warehouse, "from _kept.reading_identities")).lower()
