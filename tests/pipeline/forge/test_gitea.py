"""The whole job, against a real Gitea."""

import pytest
from gitea_server import gitea_server
from running import cli, query, value
from services import PrefectApi, eventually, free_port, in_background
from snapshots import rows_of
from stored import everything_stored

from profilehouse.sources.forge.hosts import named_hosts
from profilehouse.sources.forge.kinds import open_forge
from profilehouse.sources.forge.reading import Cursor, read_news

pytestmark = pytest.mark.slow

TIDE = "acme/tide"
PEOPLE = {"ana": "Ana Quill", "ben": "Ben Tarn", "cy": "Cy Moor", "gone": "Di Fenn"}


@pytest.fixture(scope="module")
def gitea():
    with gitea_server() as server:
        for login, name in PEOPLE.items():
            server.add_user(login, name)
        server.add_organization("acme", "ana", "ben", "cy")
        server.add_repo(TIDE, "ana")
        _work_in(server)
        for name in ("secret", "docs-site", "attic"):
            server.add_repo(f"acme/{name}", "ben", private=name == "secret")
        server.call("PATCH", "repos/acme/attic", archived=True)
        server.call("PATCH", "repos/acme/secret", has_issues=False, has_pull_requests=False)
        server.call("POST", "user/repos", "cy", name="origin", auto_init=True)
        server.call("POST", "repos/cy/origin/forks", "cy", organization="acme")
        server.reader = server.new_token("cy", "read:repository", "read:issue", "read:user")
        server.options = ("--git-org", f"{server.address}/acme", "--exclude", "docs-*")
        server.options += ("--forge", f"gitea={server.address}")
        yield server


def _work_in(gitea):
    first = gitea.propose(TIDE, "ana", "WIP: Add the lease", "src/lease.py")
    gitea.comment(TIDE, first, "ana")
    gitea.call("PATCH", f"repos/{TIDE}/pulls/{first}", "ana", title="Add the lease")
    gitea.call("POST", f"repos/{TIDE}/pulls/{first}/requested_reviewers", "ana", reviewers=["cy"])
    dismissed = gitea.review(TIDE, first, "ben", "APPROVED")
    gitea.call("POST", f"repos/{TIDE}/pulls/{first}/reviews/{dismissed}/dismissals", message="No")
    gitea.review(TIDE, first, "gone", "COMMENT")
    gitea.review(TIDE, first, "cy", "APPROVED")
    gitea.merge(TIDE, first, "ben")
    eli = {"name": "Eli Stone", "email": "eli@elm.example"}
    carried = gitea.propose(TIDE, "ben", "Mend the tide", "src/tide.py", author=eli, committer=eli)
    gitea.merge(TIDE, carried, "ben", "merge")
    waiting = gitea.propose(TIDE, "ana", "Add the buoy", "src/buoy.py")
    gitea.review(TIDE, waiting, "cy", "PENDING")
    for title in ("It leaks", "It creaks", "Spam"):
        gitea.call("POST", f"repos/{TIDE}/issues", "gone", title=title)
    gitea.comment(TIDE, 4, "ben")
    gitea.call("DELETE", "admin/users/gone")


def run(gitea, warehouse, token=None):
    env = {"GITEA_TOKEN": gitea.reader if token is None else token}
    return cli("run", *gitea.options, "--warehouse", warehouse, env=env, cwd=warehouse.parents[1])


def test_an_organization_is_read_in_one_command_and_later_runs_equal_a_fresh_one(gitea, warehouse):
    first = run(gitea, warehouse)
    assert first.returncode == 0, first.stderr
    assert query(warehouse, "select repo from repos order by repo") == [("acme/secret",), (TIDE,)]
    requests = """
        select number, name, state, is_landed, merged_by, lines_added, first_review_at is not null
        from pull_requests order by number
    """
    assert query(warehouse, requests) == [
        (1, "Ana Quill", "merged", True, "Ben Tarn", 3, True),
        (2, "Ben Tarn", "merged", True, "Ben Tarn", 3, False),
        (3, "Ana Quill", "open", False, None, 3, False),
    ]
    assert query(warehouse, "select name, state from reviews order by position") == [
        ("Ben Tarn", "dismissed"),
        (None, "commented"),
        ("Cy Moor", "approved"),
    ]
    people = "select name, commits, is_active from contributors join person_status using (name)"
    assert sorted(query(warehouse, people)) == [
        ("Ana Quill", 2, True),
        ("Ben Tarn", 1, True),
        ("Cy Moor", 0, True),
        ("Eli Stone", 1, True),
    ]
    rows, files = everything_stored(warehouse)
    assert "it leaks" in rows
    assert [word for word in ("private remark", "@acme.example") if word in rows] == []
    assert gitea.reader.encode() not in files + first.stderr.encode()

    gitea.review(TIDE, 3, "ben", "APPROVED")
    gitea.merge(TIDE, 3, "ana", "rebase")
    gitea.call("PATCH", f"repos/{TIDE}/issues/4", "ben", state="closed")
    gitea.call("DELETE", f"repos/{TIDE}/issues/6")
    assert "2 pull requests and issues read" in run(gitea, warehouse).stdout
    assert query(warehouse, "select number, state from issues order by 1") == [
        (4, "closed"),
        (5, "open"),
    ]
    run(gitea, fresh := warehouse.with_name("fresh.duckdb"))
    assert rows_of(warehouse) == rows_of(fresh)

    gitea.call("POST", f"repos/{TIDE}/contents/late.py", "ana", content="", message="Late")
    refused = run(gitea, warehouse, token="expired")
    assert refused.returncode == 1
    assert "The token in GITEA_TOKEN must be valid" in refused.stderr
    assert value(warehouse, "select count(*) from commits where subject = 'Late'") == 1


def test_nothing_new_takes_two_requests(gitea, monkeypatch):
    monkeypatch.setenv("GITEA_TOKEN", gitea.reader)
    with open_forge(*named_hosts([f"gitea={gitea.address}"]), print) as forge:
        news = read_news(forge, TIDE, Cursor(), {})
        asked, ask = [], forge.client.ask
        monkeypatch.setattr(forge.client, "ask", lambda *a, **k: asked.append(a) or ask(*a, **k))
        later = read_news(forge, TIDE, news.cursor, {k: at for k, (at, _) in news.items.items()})
    assert (len(news.items) > 4, later.items, len(asked)) == (True, {}, 2)


def test_a_private_repository_needs_a_token_and_says_which(gitea, warehouse):
    options = ("--git", f"{gitea.address}/acme/secret", "--forge", f"gitea={gitea.address}")
    result = cli("run", *options, "--warehouse", warehouse, env={"GITEA_TOKEN": ""})
    assert result.returncode == 1
    assert "GITEA_TOKEN to a token that has the scopes read:repository" in result.stderr


def test_a_schedule_finds_a_new_repository_and_prefect_never_sees_the_token(gitea, tmp_path):
    port, warehouse = free_port(), tmp_path / "w.duckdb"
    options = (*gitea.options, "--every", "5s", "--now", "--port", port, "--warehouse", warehouse)
    env = {"GITEA_TOKEN": gitea.reader}
    with in_background(tmp_path / "log", "schedule", *options, cwd=tmp_path, env=env) as served:
        served.wait_for("Run 1 finished")
        gitea.add_repo("acme/later", "ana", private=True)
        gitea.propose("acme/later", "ben", "Begin", "src/begin.py")
        found = "select name from pull_requests where repo = 'acme/later'"
        assert eventually(lambda: query(warehouse, found)) == [("Ben Tarn",)]
        (database,) = tmp_path.rglob("prefect.db")
        recorded = PrefectApi("", database.parent).everything()
    gitea.call("DELETE", "repos/acme/later")
    assert "read_forge" in recorded
    assert [word for word in (gitea.reader, "ben tarn") if word in recorded + served.output] == []
