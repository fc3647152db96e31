"""A history that is merged into a folder of another keeps its authors."""

import pytest
from repositories import BO, Repo, lines, reading_of

from profilehouse.transforms.git.derivation import Derivation

FOLDER = "libs/flint"


def merge_into_folder(host, guest):
    host.git("fetch", str(guest), "main")
    host.git("merge", "--strategy=ours", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD")
    host.git("rm", "-rq", "--ignore-unmatch", FOLDER)
    host.git("read-tree", f"--prefix={FOLDER}/", "-u", "FETCH_HEAD")


def owners(tables):
    return {(path, sha): count for path, sha, count in tables["head_lines"].rows()}


@pytest.fixture
def pair(tmp_path):
    return Repo.create(tmp_path / "lamp"), Repo.create(tmp_path / "flint")


def test_lines_and_commits_go_to_the_folder_though_both_use_the_same_names(pair):
    host, guest = pair
    ours = host.commit(files={"src/main.py": lines(5), "README.md": lines(2, "lamp")})
    files = {"src/main.py": lines(30, "flint"), "README.md": lines(3, "flint"), "src/old.py": "1\n"}
    theirs = guest.commit(files=files, author=BO)
    guest.commit(files={"src/old.py": None}, author=BO)
    merge_into_folder(host, guest)
    merge = host.commit("Merge", {f"{FOLDER}/README.md": lines(4, "flint")})
    expected = {
        ("src/main.py", ours): 5,
        ("README.md", ours): 2,
        (f"{FOLDER}/src/main.py", theirs): 30,
        (f"{FOLDER}/README.md", theirs): 3,
    }
    assert owners(Derivation(reading_of(host))) == expected | {(f"{FOLDER}/README.md", merge): 1}

    later = guest.commit(files={"src/main.py": lines(32, "flint")}, author=BO)
    merge_into_folder(host, guest)
    host.commit("Merge again", {})
    tables = Derivation(reading_of(host))
    assert owners(tables) == expected | {(f"{FOLDER}/src/main.py", later): 2}
    places = tables["change_outcomes"].filter(sha=theirs)["present_path"]
    assert set(places) == {f"{FOLDER}/{path}" for path in files}


def test_the_files_may_be_put_in_the_folder_after_the_merge(pair):
    host, guest = pair
    ours = host.commit(files={"main.py": lines(5)})
    theirs = guest.commit(files={"main.py": lines(9, "flint")}, author=BO)
    host.git("pull", "--no-rebase", "-s", "ours", "--allow-unrelated-histories", str(guest), "main")
    host.commit("Move in", {f"{FOLDER}/main.py": lines(9, "flint")})
    expected = {("main.py", ours): 5, (f"{FOLDER}/main.py", theirs): 9}
    assert owners(Derivation(reading_of(host))) == expected


def test_a_squashed_subtree_stays_imported_and_its_host_does_not_become_so(pair):
    host, guest = pair
    host.commit(files={"main.py": lines(5)})
    guest.commit(f"Squashed\n\ngit-subtree-dir: {FOLDER}", {"main.py": lines(9, "flint")})
    merge_into_folder(host, guest)
    host.commit("Merge", {})
    roles = Derivation(reading_of(host))["file_roles"].select("path", "role").rows()
    assert roles == [(f"{FOLDER}/main.py", "vendored"), ("main.py", "code")]


def test_a_file_that_one_branch_moves_and_another_edits_keeps_its_authors(pair):
    repo, _ = pair
    first = repo.commit(files={"a.py": lines(9)})
    repo.git("switch", "-c", "side")
    edit = repo.commit(files={"a.py": lines(10)}, author=BO)
    repo.git("switch", "main")
    repo.commit(files={"a.py": None, "b.py": lines(9)})
    repo.git("merge", "--no-edit", "side")
    assert owners(Derivation(reading_of(repo))) == {("b.py", first): 9, ("b.py", edit): 1}
