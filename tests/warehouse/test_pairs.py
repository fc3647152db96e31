import shutil

import pytest
from repositories import ANA, BO, Repo, lines
from running import invoke, query

import profilehouse

PEOPLE = "select name, commits, coauthored_commits from contributors order by name"


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("pairs") / "lantern")
    authors = (
        ANA,
        BO,
        "Ana Quill and Bo Marsh <bo@birch.example>",
        "Ana Quill and Bo Marsh <ana@acme.example>",
        "Orla Vint & Ana <pair@acme.example>",
    )
    for number, author in enumerate(authors):
        repo.commit("Trim", {f"wick{number}.py": lines(number + 1, f"w{number}")}, author=author)
    return repo


@pytest.fixture(scope="module")
def loaded(repo):
    return profilehouse.run(None, repo.path.parent / "w.duckdb", repos=[repo.path]).warehouse


def test_a_pairs_commits_and_lines_belong_to_its_members(loaded):
    assert query(loaded, PEOPLE) == [("Ana Quill", 2, 2), ("Bo Marsh", 2, 1), ("Orla Vint", 1, 0)]
    owners = query(
        loaded, "select name, sum(lines) from file_ownership group by name order by name"
    )
    assert owners == [("Ana Quill", 5), ("Bo Marsh", 5), ("Orla Vint", 5)]


@pytest.mark.slow
def test_somebody_who_only_paired_can_be_forgotten(repo, loaded, tmp_path):
    copy = shutil.copy(loaded, tmp_path)
    assert invoke("forget", "Orla Vint", "--yes", "--warehouse", copy).exit_code == 0
    repo.commit(author="Bo Marsh and Orla Vint <pair@acme.example>")
    profilehouse.run(None, copy, repos=[repo.path])
    assert query(copy, PEOPLE) == [("Ana Quill", 3, 1), ("Bo Marsh", 3, 1)]
