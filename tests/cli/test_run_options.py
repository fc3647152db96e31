"""`run` with repositories, an export and a report."""

import os
import shlex
import shutil
from contextlib import chdir

import pytest
from repositories import Repo
from running import invoke

import profilehouse

pytestmark = pytest.mark.slow

OUTPUTS = "--export", "export", "--report", "site"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Two repositories and no data/raw."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("pens", "lamps"):
        Repo.create(folder / name).commit(f"Add {name}", {f"{name}.py": "count = 1\n"})
    (folder / "repos.txt").write_text("lamps\n")
    return folder


@pytest.fixture(scope="module")
def first_run(home):
    with chdir(home):
        return invoke("run", "--git", "pens", "--git-list", "repos.txt", "--workers", 1, *OUTPUTS)


@pytest.fixture(autouse=True)
def at_home(home, first_run, monkeypatch):
    monkeypatch.chdir(home)


def test_repositories_need_no_pages_and_are_counted(first_run):
    assert first_run.exit_code == 0, first_run.stderr
    lines = first_run.stdout.splitlines()
    assert lines[1:3] == [
        "  Repos      2 read; 0 unchanged",
        "  New        2 commits, 1 contributor",
    ]
    assert lines[4:6] == ["  Export     export", "  Report     site"]


def test_commands_to_try_next_work_as_printed(first_run):
    lines = first_run.stdout.partition("Try next:\n")[2].splitlines()
    printed = [shlex.split(line)[-2:] for line in lines]
    assert [command for command, _ in printed] == ["repo", "show", "experts"]
    assert [invoke(*command).exit_code for command in printed] == [0, 0, 0]
    assert printed[0][1].endswith("lamps")


def test_run_with_nothing_new_writes_only_what_is_missing_or_stale(home):
    def written():
        return [*profilehouse.run(repos="pens", export="export", report="site").outputs]

    assert written() == []
    shutil.rmtree("export")
    assert written() == ["export"]
    os.utime("site/_report.json", (0, 0))
    assert (written(), written()) == (["report"], [])
    assert (home / "export/commits.parquet").exists()


def test_output_that_fails_costs_only_itself():
    result = invoke("run", "--git", "pens", "--export", "repos.txt", "--report", "other-site")
    assert (result.exit_code, "Error: The export was not written" in result.stderr) == (1, True)
    assert os.path.exists("other-site/index.html")
    assert "The export was not written" in invoke("status").stdout


def test_folder_that_was_named_must_exist():
    result = invoke("run", "data/raw", "--git", "pens")
    assert (result.exit_code, "data/raw does not exist" in result.stderr) == (1, True)
