"""Each word means the same in every view."""

from datetime import date

import pytest
from running import query, value

import profilehouse
from profilehouse.warehouse.scripts import models

FROM_GIT = "contributor_id in (select contributor_id from contributors where source = 'git')"
READ = "repo_id in (select repo_id from repos where is_read_from_git)"
AUTHORED = "(select *, (contributor_id = credited_id)::int as commits from commits)"
BY_AGENTS = """(
    select * replace (credited_id as contributor_id), 1 as agent_commits
    from commits where contributor_id != credited_id
)"""
PEOPLES = "(select *, 1 as credited_commits from commits where not is_automated)"

# What is summed, by what, and each place that has it.
SHARED = [
    ("commits", "contributor_id", [
        "contributors where not is_bot", "affiliated_commits", "organization_people",
    ]),
    ("commits", "contributor_id, month", [
        "commits_per_month", "repo_commits_per_month", "contributor_activity",
    ]),
    ("commits", "contributor_id", [
        f"contributors where {FROM_GIT}",
        f"commits_per_month where {FROM_GIT}",
        f"(select *, 1 as commits from commits) where is_counted and {FROM_GIT}",
    ]),
    ("commits", "month", [
        "monthly_activity", "organization_months", "commits_per_month where not is_bot",
        "affiliated_commits where month is not null",
    ]),
    ("commits", "organization", ["organizations", "organization_people", "affiliated_commits"]),
    ("commits", "repo", ["repo_health", "repo_contributions", "organization_repos"]),
    ("commits", "repo, organization", [
        f"organization_repos where {READ}", f"{AUTHORED} where not is_automated",
    ]),
    ("commits", "repo, contributor_id", [
        f"repo_contributions where {READ}",
        "repo_people",
        "git_commits_per_month where not is_bot",
        "(select *, 1 as commits from commit_people) where role = 'author' and not is_bot",
        f"{AUTHORED} where not is_automated",
    ]),
    ("agent_commits", "contributor_id", [
        "contributors", "commits_per_month", "contributor_activity", "affiliated_commits",
        "organization_people", f"{BY_AGENTS} where is_counted",
    ]),
    ("agent_commits", "organization", [
        "organizations", "organization_months", "affiliated_commits",
        f"{BY_AGENTS} where is_counted",
    ]),
    ("agent_commits", "repo", [
        "repo_health", "repo_contributions", "organization_repos", "git_commits_per_month",
        BY_AGENTS,
    ]),
    ("credited_commits", "repo", [
        f"repo_health where {READ}", f"repo_contributions where {READ}", "repo_people", PEOPLES,
        "(select repo, commits as credited_commits from ai_share)",
    ]),
    ("ai_commits", "repo, month", [
        "ai_share",
        "(select *, commits as ai_commits from ai_activity)",
        "(select *, ai_assisted_commits + agent_commits as ai_commits from git_commits_per_month)"
        " where not is_bot",
    ]),
    ("features", "source", ["contributors where not is_bot", "work_mix where is_total"]),
    ("features", "organization", [
        "work_mix where source = 'git' and not is_total",
        f"(select *, (kind = 'feature')::int as features from {AUTHORED})"
        f" where commits = 1 and is_counted and not is_automated and {FROM_GIT}",
    ]),
    ("lines_added", "contributor_id", [
        f"contributors where {FROM_GIT}", f"commits where is_counted and {FROM_GIT}",
    ]),
    ("unplaced_commits", "repo", ["repo_contributions", "organization_repos"]),
    ("active_months", "repo, contributor_id", [
        "repo_contributions where source = 'git' and name != 'Cy Moor'",
        "contributor_repos where source = 'git' and name != 'Cy Moor' and not is_bot",
    ]),
]  # fmt: skip


@pytest.fixture(scope="module")
def db(town):
    with profilehouse.connect(town) as connection:
        yield connection


@pytest.mark.parametrize(("quantity", "by", "places"), SHARED, ids=lambda one: str(one)[:30])
def test_views_that_share_a_quantity_add_up_alike(db, quantity, by, places):
    sql = f"select {by}, sum({quantity}) from {{}} group by {by} having sum({quantity}) > 0"
    first, *others = (set(db.execute(sql.format(place)).fetchall()) for place in places)
    assert first
    assert dict(zip(places[1:], others, strict=True)) == dict.fromkeys(places[1:], first)


def test_every_view_with_a_person_tells_bots(town):
    sql = """
        select table_name from duckdb_columns() where list_contains(?, table_name)
        group by all
        having bool_or(column_name = 'contributor_id') and not bool_or(column_name = 'is_bot')
    """
    views = [view.name for view in models("views") if view.subject != "operations"]
    assert query(town, sql, views) == []


def test_status_goes_by_the_warehouses_newest_day(town):
    sql = f"""
        select name, last_work_day, is_active, is_quiet, as_of from person_status
        where not is_bot and {FROM_GIT} and name not ilike '%oake' order by name
    """
    newest = date(2026, 7, 2)
    assert query(town, sql) == [
        ("Ana Quill", date(2026, 6, 20), True, False, newest),
        ("Bo Marsh", date(2026, 2, 2), True, True, newest),
        ("Di Fenn", date(2025, 9, 12), True, True, newest),
        ("Eli Stone", date(2019, 3, 10), False, False, newest),
        ("Fay Lorne", date(2026, 6, 20), True, False, newest),
    ]


def test_nobody_is_drifting_who_worked_lately_or_active_who_has_gone(town):
    sql = """
        select bool_and(status.is_quiet or not is_active)
        from drifting_contributors inner join person_status as status using (contributor_id)
    """
    assert value(town, sql) is True
    sql = "select distinct is_active from repo_people where repo = 'acme/attic'"
    assert query(town, sql) == [(False,)]


def test_a_repository_in_which_only_bots_go_on_is_dormant(town):
    sql = "select repo, last_work_day from repos where is_dormant"
    assert query(town, sql) == [("acme/attic", date(2019, 3, 10))]


def test_a_bot_has_no_employer_and_is_in_no_share(town):
    assert value(town, "select count(organization) from contributors where is_bot") == 0
    assert value(town, "select count(organization) from commits where is_automated") == 0
    sql = """
        select sum(ai_commits), sum(commits), sum(automated_commits) from ai_share
        where repo = 'acme/lamp'
    """
    assert query(town, sql) == [(2, 15, 3)]


def test_a_commit_a_month_and_today_are_look_ups_in_one_timeline(town):
    sql = """
        select count(*), count(*) filter (own.organization_id is distinct from jobs.organization_id)
        from fact_commit as own
        left join fact_employment as jobs on credited_id = jobs.contributor_id
            and day between coalesce(first_day, day) and coalesce(last_day, day)
    """
    assert query(town, sql) == [(value(town, "select count(*) from commits"), 0)]
    sql = """
        select name, people.organization, arg_max(commits.organization, day)
        from commits inner join contributors as people using (contributor_id, name)
        where name in ('Ana Quill', 'Bo Marsh') group by all order by name
    """
    assert query(town, sql) == [
        ("Ana Quill", "cedar.example", "cedar.example"),
        ("Bo Marsh", "birch.example", "birch.example"),
    ]


def test_a_copy_counts_once_and_makes_a_fork(town):
    assert value(town, "select count(*) from commits where not is_counted") == 14
    sql = "select repo, other_repo, shared_commits from likely_forks where reason = 'commits'"
    assert query(town, sql) == [("acme/lamp", "birch/lamp", 14)]
