"""No clone or reading that lacks commits takes them out of the warehouse."""

import os
import shutil

import pytest
from repositories import ANA, BO, Repo
from running import cli, invoke, query

pytestmark = pytest.mark.slow

REMOTE = "https://forge.example/acme/lantern"


@pytest.fixture
def lantern(tmp_path):
    repo = Repo.create(tmp_path / "lantern", remote=REMOTE)
    for author in (ANA, ANA, BO):
        repo.commit(author=author)
    return repo


@pytest.fixture
def run(warehouse):
    def run(*arguments):
        """What it printed, and each repository's commits."""
        done = invoke("run", *arguments, "--warehouse", warehouse)
        assert done.exit_code == 0, done.output
        return done.output, dict(query(warehouse, "select repo, count(*) from commits group by 1"))

    return run


def test_only_the_clone_that_was_read_can_rewind(lantern, run, tmp_path, warehouse):
    behind = lantern.clone(tmp_path / "behind", remote=REMOTE)
    lantern.commit()
    run("--git", lantern)
    output, commits = run("--git", behind)
    assert ("is behind" in output, "1 repository unchanged" in output) == (True, True)
    assert commits == {"acme/lantern": 4}
    shutil.rmtree(f"{warehouse}.git")  # As in a CI job that keeps only the warehouse.
    lantern.git("reset", "--hard", "HEAD~2")
    assert run("--git", lantern)[1] == {"acme/lantern": 2}

    shutil.rmtree(f"{warehouse}.git")
    lantern.commit()
    output, commits = run("--git", lantern.clone(tmp_path / "ci", "--depth=1", remote=REMOTE))
    assert ("1 commit more" in output, commits) == (True, {"acme/lantern": 3})


@pytest.mark.parametrize("remote", [REMOTE, None])
def test_readings_give_the_fuller_history_in_any_order(lantern, run, tmp_path, warehouse, remote):
    """With no remote, a shallow clone's reading has a key of its own."""
    if not remote:
        lantern.git("remote", "remove", "origin")
    folders = [tmp_path / name for name in ("whole", "shallow")]
    invoke("git", lantern, "--out", folders[0])
    lantern.commit()
    shallow = lantern.clone(tmp_path / "ci/lantern", "--depth=2", remote=remote)
    invoke("git", shallow, "--out", folders[1])
    for runs in ([folders], [[f] for f in folders], [[f] for f in reversed(folders)]):
        warehouse.unlink(missing_ok=True)
        assert [[*run(*given)[1].values()] for given in runs][-1] == [4]
        assert "Nothing new" in run(*folders)[0]


def test_a_worker_that_dies_costs_only_its_repository(lantern, tmp_path, warehouse):
    Repo.create(doomed := tmp_path / "doomed").commit()
    (git := tmp_path / "git").write_text(
        '#!/bin/sh\ncase "$GIT_OBJECT_DIRECTORY $*" in */doomed/*diff-tree*) kill -9 $PPID;; esac\n'
        f'exec {shutil.which("git")} "$@"\n'
    )
    git.chmod(0o755)
    arguments = ("--git", doomed, "--git", lantern, "--workers", 1, "--warehouse", warehouse)
    done = cli("run", *arguments, env={"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"})
    assert (done.returncode, f"{doomed}: A worker process ended" in done.stderr) == (1, True)
    assert query(warehouse, "select distinct repo from commits") == [("acme/lantern",)]
