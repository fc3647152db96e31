"""One repository in which each pull request stands for a way to miscount."""

import json
from datetime import timedelta

import pytest
from github_server import (
    START,
    TOKEN,
    at,
    comment,
    commit,
    dismissal,
    drafted,
    github_server,
    issue,
    pull,
    ready,
    review,
    user,
)
from repositories import Repo
from running import invoke, query, value

import profilehouse
from profilehouse.warehouse.scripts import models

ANA, ANAS = user(1, "aq", "Ana Quill"), "Ana Quill <ana@acme.example>"
BO, BOS = user(2, "bmarsh"), "Bo Marsh <bo@birch.example>"
CY, CYS = user(3, "cy", "Cy Moor"), "Cy Moor <cy@acme.example>"  # She only reviews.
DI = user(4, "di", "Di Fenn")  # She sends in other people's commits.
ELIS = "Eli Stone <eli@elm.example>"
FAY, FAYS = user(5, "zq9"), "Fay Lorne <lorne@elm.example>"
VISITOR = user(6, "passing")
LANDER, RABBIT = user(7, "lander", kind="Bot"), user(8, "coderabbitai", kind="Bot")
AGENT = user(9, "copilot-swe-agent", kind="Bot")
AGENTS = "copilot-swe-agent[bot] <9+Copilot@users.noreply.github.com>"


def requests_of(repo):
    def landed(subject, author, day, linked=None, trailer=""):
        sha = repo.commit(f"{subject}\n\n{trailer}", author=author, date=at(day))
        return commit(sha, author, linked, at(day), subject=subject)

    def unlanded(subject, author, day, linked=None):
        return commit(f"gone{day}", author, linked, at(day), subject=subject)

    first = landed("Light it", ANAS, 0, ANA, f"Reviewed-by: {CYS}")
    squashed = landed("Trim the wick (#2)", BOS, 14, trailer="Made-with: Cursor")
    dismissed = review(ANA, 12, "DISMISSED")
    landed("Land it elsewhere (#4)", ANAS, 274)
    landed("Do it another way, closes #5", ANAS, 274.1)
    rebased = landed("Rebase it", ANAS, 30, ANA)
    by_agent = landed("Polish", AGENTS, 40, trailer=f"Co-authored-by: {ANAS}")
    chatter = [comment(ANA, 0.1), comment(LANDER, 0.2), comment(VISITOR, 1)]
    early = [review(RABBIT, 0.3, "COMMENTED"), review(ANA, 0.4, "COMMENTED")]
    return [
        pull(1, ANA, 0, (BO, 4), None, [first], first, comments=chatter)
        | {"reviews": [*early, review(CY, 2, "CHANGES_REQUESTED"), review(CY, 3)]},
        pull(2, BO, 5, (ANA, 14), None, [unlanded("wip", BOS, 5)], squashed, additions=500)
        | {"reviews": [dismissed], "timelineItems": [ready(10), dismissal(dismissed, "APPROVED")]},
        pull(3, ANA, 20, (ANA, 22), reviews=[review(BO, 25)]),
        pull(4, ANA, 270, closed=275.5, commits=[unlanded("wip", ANAS, 270, ANA)]),
        pull(5, BO, 271, closed=275.5, commits=[unlanded("Try", BOS, 271)]),
        pull(6, ANA, 30, closed=32, commits=[rebased | {"oid": "before"}]),
        pull(7, ANA, 33, (ANA, 34), commits=[rebased | {"oid": "picked"}], baseRefName="v1"),
        pull(8, None, 35, closed=36, commits=[first], comments=[comment(None, 35.5)]),
        pull(9, AGENT, 40, (ANA, 41), None, [by_agent], by_agent, reviews=[review(ANA, 40.5)]),
        pull(10, AGENT, 42, assignees=[AGENT, BO], isDraft=True),
        pull(11, LANDER, 43, (LANDER, 43.1)),
        pull(12, DI, 44, (ANA, 45), commits=[landed("Mend it", ELIS, 44)]),
        pull(13, DI, 46, timelineItems=[drafted(47), ready(50)], reviews=[review(CY, 280)]),
        pull(14, VISITOR, 60),
        *(
            pull(n, FAY, n, (ANA, n + 1), commits=[landed(f"Step {n}", FAYS, n)])
            for n in (70, 71, 72)
        ),
        issue(15, VISITOR, 3, closed=9, comments=[comment(LANDER, 3), comment(None, 4)]),
    ]


@pytest.fixture(scope="module")
def tide(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tide")
    with github_server() as hub, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GH_ENTERPRISE_TOKEN", TOKEN)
        repo = Repo.create(folder / "tide", remote=f"{hub.address}/acme/tide")
        hub.repos["acme/tide"] = requests_of(repo)
        other = Repo.create(folder / "other", remote="https://forge.example/acme/other")
        other.commit(author=ANAS)
        options = {"repos": [repo.path, other.path], "forge": f"github={hub.address}"}
        summary = profilehouse.run([], folder / "w.duckdb", **options)
    assert (summary.failure, summary.forge_items) == ("", 18)
    (folder / "teams.csv").write_text("email,team\nana@acme.example,Lamps\n")
    assert invoke("roster", folder / "teams.csv", "--warehouse", summary.warehouse).exit_code == 0
    return summary.warehouse


def request(warehouse, number, columns):
    (row,) = query(warehouse, f"select {columns} from pull_requests where number = ?", number)
    return tuple((c - START) / timedelta(days=1) if hasattr(c, "hour") else c for c in row)


def test_only_another_person_responds_and_a_comment_is_no_review(tide):
    columns = "first_response_at, first_review_at, hours_to_first_response, hours_to_first_review"
    assert request(tide, 1, columns) == (1, 2, 24, 48)


def test_time_as_a_draft_is_no_waiting(tide):
    assert request(tide, 2, "ready_at, hours_to_first_review, hours_to_merge") == (10, 48, 216)
    assert request(tide, 13, "ready_at, hours_to_first_review / 24") == (50, 1 + 230)
    assert request(tide, 10, "ready_at, waiting_since") == (None, None)


def test_with_no_review_before_the_merge_the_whole_stands_and_the_stages_are_unknown(tide):
    columns = "hours_to_merge, hours_to_first_review, hours_from_review_to_merge"
    assert request(tide, 3, columns) == (48, None, None)
    assert request(tide, 1, columns) == (96, 48, 48)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        pytest.param(2, ("merged", True, 1), id="squashed"),
        pytest.param(4, ("closed", True, 1), id="landed by a program"),
        pytest.param(5, ("closed", False, 0), id="closed by somebody else's fix"),
        pytest.param(6, ("closed", True, 1), id="rebased by hand"),
        pytest.param(7, ("merged", False, 0), id="a backport"),
        pytest.param(8, ("closed", False, 0), id="with commits that were there already"),
    ],
)
def test_a_request_has_landed_if_its_commits_reached_the_default_branch(tide, number, expected):
    assert request(tide, number, "state, is_landed, landed_commits") == expected


def test_a_deleted_account_leaves_its_events_and_no_person(tide):
    assert request(tide, 8, "contributor_id, first_response_at") == (None, None)
    assert query(tide, "select name, hours_to_first_response from issues") == [("passing", 24)]


def test_an_account_is_whoever_s_commits_are_its_own(tide):
    people = query(tide, "select name, commits from contributors where not is_bot order by name")
    assert people == [
        *[("Ana Quill", 5), ("Bo Marsh", 1), ("Cy Moor", 0), ("Di Fenn", 0)],
        *[("Eli Stone", 1), ("Fay Lorne", 3), ("passing", 0)],
    ]
    assert [request(tide, n, "name")[0] for n in (2, 12, 70)] == [
        "Bo Marsh",
        "Di Fenn",
        "Fay Lorne",
    ]


def test_an_agent_s_request_counts_for_whoever_directed_it(tide):
    columns = "name, ai_tool, first_review_at"
    assert request(tide, 9, columns) == ("Ana Quill", "GitHub Copilot", None)
    assert request(tide, 10, columns) == ("Bo Marsh", "GitHub Copilot", None)


def test_somebody_who_only_reviews_is_active_and_who_only_asks_is_not(tide):
    status = "select is_active, last_work_day::varchar from person_status where name = ?"
    assert query(tide, status, "Cy Moor") == [(True, at(280)[:10])]
    assert query(tide, status, "passing") == [(False, None)]


def test_a_review_in_a_trailer_and_on_the_forge_counts_once_and_the_forge_says_who_merged(tide):
    roles = """
        select role, commit_people.name from commit_people inner join commits using (commit_id)
        where subject = ? and role in ('reviewer', 'merger') order by role
    """
    assert query(tide, roles, "Light it") == [("merger", "Bo Marsh"), ("reviewer", "Cy Moor")]
    squashed = query(tide, roles, "Trim the wick (#2)")
    assert squashed == [("merger", "Ana Quill"), ("reviewer", "Ana Quill")]
    network = "select member_name from network_members where name = 'Bo Marsh'"
    assert query(tide, network) == [("Ana Quill",)]


def test_every_submitted_review_is_a_row(tide):
    rows = "select state, verdict, is_response from reviews where number = ? order by position"
    assert query(tide, rows, 2) == [("dismissed", "approved", True)]
    assert [row[2] for row in query(tide, rows, 1)] == [False, False, True, True]


def test_the_load_counts_a_request_once_for_each_other_person(tide):
    load = "select name, recent_reviews, reviews_pct from review_load order by name"
    assert query(tide, load) == [("Ana Quill", 1, 25), ("Bo Marsh", 1, 25), ("Cy Moor", 2, 50)]


def test_a_month_has_its_waits_its_shares_and_what_still_waits(tide):
    march = """
        select
            opened, merged, closure_ratio, median_hours_to_first_response, median_hours_to_merge,
            merged_unreviewed_pct, self_merged_pct
        from review_flow where month = '2025-03-01'
    """
    assert query(tide, march) == [(4, 3, 0.75, 36, 96, 33.3, 33.3)]
    waiting = "select number, waits_for from waiting_requests order by number"
    assert query(tide, waiting) == [(13, "decision"), (14, "response")]
    april = "select waiting_for_response, most_days_waiting > 200 from review_flow where month = ?"
    assert query(tide, april, "2025-04-01") == [(1, True)]


def test_every_grouping_holds_each_request_of_a_person_once(tide):
    groups = """
        select group_name, opened from review_flow_by_group where period = 'all' and grouped_by = ?
    """
    found = {by: dict(query(tide, groups, by)) for by in ("all", "size", "team", "newcomer", "ai")}
    assert found == {
        "all": {"all": 16},
        "size": {"0 to 9": 15, "100 to 999": 1},
        "team": {"Lamps": 6, None: 10},
        "newcomer": {"newcomer": 5, "returning": 10, None: 1},
        "ai": {"authored": 2, "assisted": 1, "none": 7, None: 6},
    }
    assert value(tide, "select sum(opened) from review_flow") == 16


@pytest.mark.parametrize("view", [one.name for one in models("views") if one.subject == "reviews"])
def test_a_repository_without_a_forge_has_no_rows_and_so_no_zeros(tide, view):
    assert query(tide, f"select distinct repo, is_forge_complete from {view}") == [
        ("acme/tide", True)
    ]


def test_show_tells_a_person_s_part_and_no_speed(tide):
    shown = " ".join(invoke("show", "Cy Moor", "--warehouse", tide).stdout.split())
    assert "acme/tide reviewed 2 (50% of the last year's reviewing)" in shown


def test_repo_tells_the_flow_beside_what_waits_or_says_that_it_is_unknown(tide):
    shown = " ".join(invoke("repo", "acme/tide", "--warehouse", tide).stdout.split())
    assert "16 opened, 9 merged, 2 landed otherwise, 2 declined" in shown
    assert ": 1 (1 unanswered)" in shown
    assert "Pull requests reviewed: Cy Moor 2 (50%)" in shown
    other = invoke("repo", "acme/other", "--format", "json", "--warehouse", tide)
    assert json.loads(other.stdout)["reviews"] is None


def test_a_digest_has_the_figures_of_review_flow(tide):
    flow = "select month, opened, merged, median_hours_to_merge from review_flow where merged > 0"
    month, opened, merged, hours = min(query(tide, flow))
    found = profilehouse.digest(until=f"{month:%Y-%m}", warehouse=tide, repos="tide").figures
    assert (found.opened_requests, found.merged_requests) == (opened, merged)
    assert found.median_hours_to_merge == pytest.approx(hours, abs=0.01)
    assert profilehouse.digest(warehouse=tide, repos="other").figures.opened_requests is None


def test_a_period_and_a_digest_count_the_review_of_a_request_that_did_not_land(tide):
    period = profilehouse.period("Cy Moor", "2000", warehouse=tide)
    assert period.figures.reviewed_requests == 2
    assert [one.name for one in period.helped_people] == ["Ana Quill", "Di Fenn"]
    carriers = profilehouse.digest("2000", warehouse=tide).carriers
    assert [one.request_reviews for one in carriers if one.name == "Cy Moor"] == [2]
