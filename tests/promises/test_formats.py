from datetime import datetime

import duckdb
from pages import page
from released import FORMATS, stored_warehouse
from running import invoke, query, save, value

import profilehouse
from profilehouse.warehouse import scripts
from profilehouse.warehouse.format import FORMAT_VERSION


def test_the_format_version_is_that_of_the_last_migration():
    assert int(max(scripts.models("migrations")).name[:3]) == FORMAT_VERSION


def test_a_warehouse_of_format_1_opens_whole(warehouse, inbox):
    stored_warehouse(1, warehouse)
    people = "select commits, organization, captured_at from mine natural join contributors"
    before = query(warehouse, f"{people} order by contributor_id")
    assert (6, "quill.example", datetime(2025, 4, 1)) in before

    assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0
    assert query(warehouse, f"{people} order by contributor_id") == before
    assert query(warehouse, "select count(*), count(distinct contributor_id) from captures") == [
        (6, 4)
    ]
    assert value(warehouse, "select count(narrative) from commits_per_month") == 8
    assert profilehouse.run(save(inbox, gone=page("Xanthe Quorrel")), warehouse).forgotten == 1


def test_a_plain_run_upgrades_a_released_warehouse_and_loses_nothing(warehouse, inbox):
    stored_warehouse(1, warehouse)
    kept = (
        "select contributor_id, name, source, commits, organization from contributors",
        "select capture_id, contributor_id, source, captured_at from captures",
        "select contributor_id, month, commits, features from commits_per_month",
        "select contributor_id, repo_id, month, commits, fixes from git_commits_per_month",
        "select alias_id, contributor_id from contributor_aliases",
        "select decision_id, kind, first_id, second_id, organization, undone_at from decisions",
        "select skill_id, kind, skill from dim_skill",
        "select repo_id, repo from dim_repo",
        "select run_id, command, started_at from runs where run_id <= 4",
        "from mine",
    )
    before = [query(warehouse, f"{sql} order by all") for sql in kept]
    assert all(before)

    summary = profilehouse.run(save(inbox, gone=page("Xanthe Quorrel")), warehouse)
    assert (summary.forgotten, summary.new_contributors) == (1, 0)
    assert [query(warehouse, f"{sql} order by all") for sql in kept] == before

    merge = value(warehouse, "select decision_id from decisions where kind = 'merge'")
    assert invoke("undo", merge, "--warehouse", warehouse).exit_code == 0
    assert value(warehouse, "select count(*) from contributors") == len(before[0]) + 1


def test_a_git_profile_of_each_released_version_loads(warehouse):
    files = list(FORMATS.glob("git-profile-*.json"))
    assert profilehouse.run(files, warehouse).loaded == len(files) > 0
    assert value(warehouse, "select lines_of_code from contributors") == 43


def test_a_warehouse_from_a_newer_release_is_refused_untouched(warehouse, inbox):
    with duckdb.connect(stored_warehouse(1, warehouse)) as db:
        db.execute("update _kept.settings set value = '99' where name = 'format_version'")
    before = warehouse.read_bytes()
    for command in (("run", save(inbox, a=page())), ("rebuild",), ("sql", "select 1")):
        refused = invoke(*command, "--warehouse", warehouse)
        assert (refused.exit_code, "newer release" in refused.stderr) == (1, True)
    assert warehouse.read_bytes() == before


def test_a_later_release_migrates_the_draft_and_keeps_what_users_made(warehouse, monkeypatch):
    shipped = scripts.models
    more = {
        ("migrations",): [
            scripts.Model("901_a", "migrations", "create table _kept.notes (note varchar)"),
            scripts.Model("902_b", "migrations", "insert into _kept.notes values ('migrated')"),
        ],
        ("views",): [scripts.Model("mine", "views", "-- One row.\nselect 'ours' as whose")],
    }
    more["star", "views"] = more["views",]

    def models(*folders):
        return (*shipped(*folders), *more.get(folders, ()))

    monkeypatch.setattr(scripts, "models", models)
    monkeypatch.setattr("profilehouse.warehouse.star.models", models)
    monkeypatch.setattr("profilehouse.warehouse.format.FORMAT_VERSION", FORMAT_VERSION + 2)
    done = invoke("rebuild", "--warehouse", stored_warehouse(1, warehouse))
    assert "yours is now mine_yours" in done.stderr
    assert value(warehouse, "from _kept.notes") == "migrated"
    assert (value(warehouse, "from mine"), value(warehouse, "select count(*) from mine_yours")) == (
        "ours",
        4,
    )
