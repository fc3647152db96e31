"""Whole runs against a stand-in for GitHub."""

import pytest
from github_server import (
    TOKEN,
    comment,
    commit,
    github_server,
    issue,
    pull,
    review,
    spent_limit,
    user,
)
from repositories import ANA, Repo
from running import invoke, query, value
from snapshots import rows_of
from stored import everything_stored

import profilehouse

pytestmark = pytest.mark.slow

HERS = "Zelda Xanthorpe <zx@birch.example>"
AQ, ZELDA = user(1, "aq", "Ana Quill"), user(2, "xanthy", "Zelda Xanthorpe")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", TOKEN)
    with github_server() as server:
        repo = Repo.create(tmp_path / "tide", remote=f"{server.address}/acme/tide")
        own, hers = commit(repo.commit(), ANA, AQ), commit(repo.commit(author=HERS), HERS, ZELDA)
        server.items = server.repos["acme/tide"] = [
            pull(1, AQ, 1, (ZELDA, 2), None, [own], own, reviews=[review(ZELDA, 1.5)]),
            pull(2, ZELDA, 3, (AQ, 4), None, [hers], hers, title="A secret of hers"),
            pull(3, AQ, 5, title="As @xanthy asked"),
            issue(4, user(3, "passing"), 6),
        ]
        server.options = ("--git", repo, "--forge", f"github={server.address}")
        yield server


def run(hub, warehouse):
    hub.requests.clear()
    return invoke("run", *hub.options, "--warehouse", warehouse)


def test_a_reading_that_a_limit_cut_short_says_so_and_ends_equal_to_a_fresh_one(hub, warehouse):
    hub.page_size, hub.fault = 2, lambda count, _: spent_limit() if count > 4 else None
    first = run(hub, warehouse)
    assert first.exit_code == 0
    assert "acme/tide are incomplete" in first.stderr
    assert query(warehouse, "select distinct is_forge_complete from review_flow") == [(False,)]

    hub.fault = lambda *_: None
    hub.items[2] = pull(3, AQ, 5, (ZELDA, 7), reviews=[review(user(4, "cy"), 6)])
    del hub.items[3]
    assert run(hub, warehouse).exit_code == 0
    assert "Nothing new" in run(hub, warehouse).stdout
    assert len(hub.requests) == 1
    fresh = warehouse.with_name("fresh.duckdb")
    run(hub, fresh)
    assert query(fresh, "select sum(merged), min(is_forge_complete) from review_flow") == [
        (3, True)
    ]
    assert rows_of(warehouse) == rows_of(fresh)


def test_a_refused_token_costs_only_the_forge_s_data_and_is_kept_nowhere(
    hub, warehouse, monkeypatch
):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "ghp_expired")
    result = run(hub, warehouse)
    assert result.exit_code == 1
    assert "The token in GH_ENTERPRISE_TOKEN" in result.stderr
    assert "1 read; 0 unchanged" in result.stdout
    assert value(warehouse, "select count(*) from commits") == 2
    assert value(warehouse, "select count(*) from fact_forge_reading") == 0
    assert "gh_enterprise_token" in (stored := str(everything_stored(warehouse)))
    assert "ghp_expired" not in stored + result.output


def test_a_run_that_ends_before_the_switch_moves_no_cursor(hub, warehouse, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("profilehouse.pipeline.steps.audit", stop)
        assert run(hub, warehouse).exit_code != 0
    assert "4 pull requests and issues read" in run(hub, warehouse).stdout


def test_forget_rebuild_and_remove_reach_it_all_and_ask_nothing(hub, warehouse):
    run(hub, warehouse)
    assert all(word in everything_stored(warehouse)[0] for word in ("xanthy", "secret of hers"))
    hub.requests.clear()
    her_id = value(warehouse, "select contributor_id from pull_requests where number = 2")
    assert invoke("forget", her_id, "--yes", "--warehouse", warehouse).exit_code == 0
    assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0
    assert profilehouse.run([], warehouse, repos=hub.options[1].path).run_id is None
    assert hub.requests == []

    renamed = user(2, "xanthe")
    hub.items.append(issue(5, renamed, 9, comments=[comment(renamed, 9)]))
    run(hub, warehouse)
    stored = str(everything_stored(warehouse))
    assert [word for word in ("xanth", "zelda", "secret of hers") if word in stored] == []
    assert query(warehouse, "select number, name from reviews") == [(1, None)]
    assert value(warehouse, "select count(*) from issues") == 2

    assert invoke("remove", "acme/tide", "--yes", "--warehouse", warehouse).exit_code == 0
    assert [
        word for word in ("passing", "item 1") if word in str(everything_stored(warehouse))
    ] == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--forge", "github"), "Add --git or --git-org"),
        (("--git", ".", "--exclude", "x"), "go with --git-org"),
        (("--git-org", "https://s3cret@forge.example/acme"), "Tokens come from the environment"),
    ],
)
def test_options_that_cannot_work_are_refused_at_once(options, message, warehouse):
    result = invoke("run", *options, "--warehouse", warehouse)
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_repository_with_only_issues_is_a_repository(hub, warehouse, tmp_path):
    hub.repos["acme/ideas"] = [issue(1, AQ, comments=[comment(ZELDA, 1)])]
    empty = Repo.create(tmp_path / "ideas", remote=f"{hub.address}/acme/ideas")
    hub.options = ("--git", empty, *hub.options[2:], "--report", tmp_path / "site")
    assert run(hub, warehouse).exit_code == 0
    assert "Issues: 1 open" in invoke("repo", "acme/ideas", "--warehouse", warehouse).stdout
    assert "opened 1 issue" in invoke("show", "Ana Quill", "--warehouse", warehouse).stdout
