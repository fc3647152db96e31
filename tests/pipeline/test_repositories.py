"""`run --git`, from the command line to the views."""

import json
import shutil
from datetime import date

import duckdb
import pytest
from git_server import git_server
from pages import page
from profile_files import turn_into_profile_files
from repositories import ANA, BO, Repo, lines
from running import invoke, query, save, value
from snapshots import rows_of

import profilehouse
from profilehouse import write_readings

AGENT = "devin-ai-integration[bot] <7+devin-ai-integration[bot]@users.noreply.github.com>"


@pytest.fixture(scope="module")
def lantern(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("forge") / "acme/lantern")
    repo.commit("feat: light it", {"src/lamp.py": lines(10)}, coauthors=[BO])
    wick = repo.commit("Add a wick", {"src/wick.py": lines(4, "wick")}, author=BO)
    repo.commit("fix: move it", {"src/lamp.py": None, "lamp.py": lines(9), "yarn.lock": lines(50)})
    repo.commit(f"Revert\n\nThis reverts commit {wick}.", {"src/wick.py": None})
    repo.commit("feat: dim it", author=AGENT, coauthors=[ANA], date="2025-03-31T23:30:00-08:00")
    return repo


@pytest.fixture(scope="module")
def read(lantern, tmp_path_factory):
    return profilehouse.run(
        warehouse=tmp_path_factory.mktemp("w") / "w.duckdb", repos=[lantern.path]
    )


def test_commits_keep_their_facts(read, lantern):
    shas = lantern.git("rev-list", "--reverse", "HEAD").split()
    sql = """
        select sha, name, lines_added, lines_deleted, reverted_by from commits order by authored_at
    """
    assert query(read.warehouse, sql)[:4] == [
        (shas[0], "Ana Quill", 10, 0, None),
        (shas[1], "Bo Marsh", 4, 0, shas[3]),
        (shas[2], "Ana Quill", 0, 1, None),
        (shas[3], "Ana Quill", 0, 4, None),
    ]
    sql = (
        "select path, old_path, lines_added, is_counted from file_changes where sha = ? order by 1"
    )
    assert query(read.warehouse, sql, shas[2]) == [
        ("lamp.py", "src/lamp.py", 0, True),
        ("yarn.lock", None, 50, False),
    ]
    sql = "select role, name from commit_people where sha = ? order by 1"
    assert query(read.warehouse, sql, shas[0]) == [
        ("author", "Ana Quill"),
        ("coauthor", "Bo Marsh"),
    ]
    assert (read.repos, read.new_commits) == (1, 5)


def test_a_commit_with_a_co_author_is_counted_once(read):
    assert value(read.warehouse, "select count(*) from commits where is_counted") == 5
    assert value(read.warehouse, "select sum(commits) from contributors") == 5


def test_an_agents_commit_is_the_activity_of_whoever_directed_it(read):
    sql = """
        select commits, agent_commits, active_months, last_month, lines_added, lines_deleted,
            lines_of_code
        from contributors where name = 'Ana Quill'
    """
    assert query(read.warehouse, sql) == [(3, 1, 2, date(2025, 3, 1), 10, 5, 15)]
    sql = "select active_people, commits, agent_commits from monthly_activity order by month"
    assert query(read.warehouse, sql) == [(2, 4, 0), (0, 0, 0), (1, 0, 1)]


@pytest.mark.slow
def test_a_rebuild_needs_neither_the_clone_nor_the_reading(read, warehouse):
    warehouse.parent.mkdir()
    shutil.copy(read.warehouse, warehouse)
    assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0
    assert rows_of(warehouse) == rows_of(read.warehouse)


@pytest.mark.slow
def test_an_address_is_fetched_and_a_failure_costs_only_itself(
    lantern, tmp_path, warehouse, monkeypatch
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    own = Repo.create(tmp_path / "repo")
    own.commit()
    with git_server(lantern.path.parents[1]) as server:
        server.login = "deploy:s3cret"
        address = f"http://deploy:s3cret@{server.place}/acme/lantern"
        (listed := tmp_path / "repos.txt").write_text(f"{address}\nrepo acme/wick\n")
        run = ("run", "--git-list", listed, "--workers", 1, "--warehouse", warehouse)
        assert invoke(*run).exit_code == 0
        published = warehouse.read_bytes()
        assert (invoke(*run).exit_code, warehouse.read_bytes()) == (0, published)
    own.commit(author=BO)
    failed = invoke(*run)
    assert (failed.exit_code, "acme/lantern: it could not be fetched" in failed.output) == (1, True)
    assert "1 failed; 0 unchanged" in failed.output
    sql = "select repo, count(*) from commits group by 1 order by 1"
    assert query(warehouse, sql) == [("acme/lantern", 5), ("acme/wick", 2)]
    assert "acme/lantern is stale" in invoke("status", "--warehouse", warehouse).output
    status = json.loads(invoke("status", "--json", "--warehouse", warehouse).stdout)
    assert {one["repo"]: bool(one["error"]) for one in status["repositories"]} == {
        "acme/lantern": True,
        "acme/wick": False,
    }
    kept = [file.read_bytes() for file in warehouse.parent.rglob("*") if file.is_file()]
    assert not any(b"s3cret" in content for content in (*kept, failed.output.encode()))


@pytest.mark.slow
def test_a_reading_replaces_version_1_files_and_keeps_their_ids(lantern, tmp_path, warehouse):
    write_readings([str(lantern)], out := tmp_path / "out")
    turn_into_profile_files(old := shutil.copytree(out, tmp_path / "old"))
    (reading,) = out.glob("*/reading")
    whole = (reading / "parents.parquet").read_bytes()
    (reading / "parents.parquet").write_bytes(whole[:50])
    (error,) = profilehouse.run([old, out], warehouse).repo_errors
    assert "parents.parquet" in error
    assert query(warehouse, "select count(*), count(sha) from commits") == [(5, 0)]
    people = query(warehouse, "select contributor_id, name, commits from contributors order by 1")

    (reading / "parents.parquet").write_bytes(whole)
    assert profilehouse.run(out, warehouse).new_contributors == 0
    assert query(warehouse, "select count(*), count(sha) from commits") == [(5, 5)]
    assert (
        query(warehouse, "select contributor_id, name, commits from contributors order by 1")
        == people
    )


def test_git_is_not_asked_about_a_clone_that_has_not_changed(read, lantern, monkeypatch):
    monkeypatch.setenv("PATH", "")
    again = profilehouse.run(warehouse=read.warehouse, repos=[lantern.path])
    assert (again.run_id, again.unchanged_repos, again.failure) == (None, 1, "")


@pytest.mark.slow
def test_a_change_to_one_sources_code_derives_only_that_source_again(read, inbox, warehouse):
    warehouse.parent.mkdir()
    shutil.copy(read.warehouse, warehouse)
    profilehouse.run(save(inbox, odile=page()), warehouse)
    before = rows_of(warehouse)
    for source, own_table, others_task in (
        ("git", "commit_kinds", "pages.batches.read_batch"),
        ("page", "commits_per_month", "git.staging.stage_repository"),
    ):
        with duckdb.connect(warehouse) as db:
            db.execute(f"delete from _kept.settings where name = 'parser of {source}'")
            db.execute(f"delete from _parsed.{own_table}")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(f"profilehouse.pipeline.{others_task}", None)
            assert profilehouse.run(inbox, warehouse).run_id
        assert rows_of(warehouse) == before
