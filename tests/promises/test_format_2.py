"""The warehouse of format 2 and the reading of version 1, as 0.1.0 wrote them."""

import shutil

import pytest
from pages import page
from released import ZELDA, stored_reading, stored_warehouse, write_lantern, write_wick
from running import invoke, query, save, value

import profilehouse

KEPT = {
    "contributors": "contributor_id, name, source, commits, is_bot",
    "contributor_aliases": "alias_id, contributor_id",
    "captures": "capture_id, contributor_id, source, captured_at",
    "commits_per_month": "contributor_id, month, commits",
    "commits_per_month where contributor_id in (2, 4, 5)": "contributor_id, month, narrative",
    "commits": "repo_id, sha, contributor_id, authored_at, month, subject, lines_added",
    "commit_people where role != 'merger'": "repo_id, sha, contributor_id, role",
    "file_changes": "repo_id, sha, path, old_path, lines_added, lines_deleted",
    "file_ownership": "repo_id, path, contributor_id, lines",
    "repos": "repo_id, repo, is_read_from_git",
    "decisions": "decision_id, kind, first_id, second_id, organization, decided_at, undone_at",
    "roster_rows": "line, status, contributor_id, lower(organization), team, first_day, last_day",
    "affiliations where source in ('user', 'roster')": "contributor_id, lower(organization), team",
    "source_files": "path, status",
    "runs where run_id <= 9": "run_id, command, started_at",
    "mine": "*",
    "my_commits": "*",
}


def rows(warehouse, source):
    return query(warehouse, f"select {KEPT[source]} from {source} order by all")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return stored_warehouse(2, tmp_path_factory.mktemp("stored") / "w.duckdb")


@pytest.fixture(scope="module")
def upgraded(stored):
    warehouse = shutil.copy(stored, stored.with_name("upgraded.duckdb"))
    assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0
    return warehouse


@pytest.mark.parametrize("source", KEPT)
def test_an_upgrade_loses_nothing(source, stored, upgraded):
    assert rows(upgraded, source) == rows(stored, source) != []


def test_status_reads_it_without_upgrading_it(stored):
    shown = invoke("status", "--warehouse", stored).stdout
    assert ("format 2" in shown, "9 contributors" in shown) == (True, True)


@pytest.mark.slow
def test_its_ids_erasures_roster_and_decisions_hold_in_later_runs(warehouse, inbox, tmp_path):
    people = rows(stored_warehouse(2, warehouse), "mine")
    lantern = write_lantern(tmp_path)
    lantern.commit("Thank Zélda Xanthörpe", author="Gil Late <gil@gmail.com>")
    lantern.commit("Come back", author=ZELDA)
    sources = [save(inbox, gone=page("Xanthe Quorrel")), stored_reading(1, tmp_path)]

    summary = profilehouse.run(sources, warehouse, repos=lantern.path)
    assert (summary.forgotten, summary.new_commits, summary.new_contributors) == (1, 2, 1)
    others = "select name, contributor_id from contributors where name != 'Gil Late' order by all"
    assert [row for row in query(warehouse, others) if row[0] < "X"] == people
    assert query(warehouse, "select repo_id, count(*) from commits group by all order by all") == [
        (1, 11),
        (2, 3),
        (4, 1),
    ]
    gil = "select organization, team from affiliations where name = 'Gil Late'"
    assert query(warehouse, gil) == [("gale.example", "Wind")]
    assert query(warehouse, "from commits where subject ilike '%xanth%'") == []

    assert invoke("undo", 2, "--warehouse", warehouse).exit_code == 0
    assert value(warehouse, "select count(*) from contributors where name = 'Dee'") == 1


def test_a_stored_reading_loads_whole_and_is_read_on_from(warehouse, tmp_path, stored):
    out = stored_reading(1, tmp_path)
    assert not profilehouse.run(out, warehouse).failure
    for facts in (
        "sha, name, authored_at, subject, lines_added from commits",
        "sha, name, role from (from commit_people where role != 'merger')",
        "path, name, lines from file_ownership",
    ):
        sql = f"select {facts} where repo = 'acme/wick' order by all"
        assert query(warehouse, sql) == query(stored, sql) != []

    wick = write_wick(tmp_path)
    wick.commit("Wax it")
    assert invoke("git", wick, "--out", out, "--warehouse", warehouse).exit_code == 0
    assert profilehouse.run(out, warehouse).new_commits == 1
    assert query(warehouse, "select repo, count(*) from commits group by all") == [("acme/wick", 4)]
