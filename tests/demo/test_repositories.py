"""The demo's repositories show what they were invented to show."""

import pytest
from repositories import Repo
from running import invoke, query, value

from profilehouse.warehouse.scripts import models

pytestmark = pytest.mark.slow


def test_every_view_has_something_to_say(demo):
    empty = [v.name for v in models("views") if not query(demo, f"from {v.name} limit 1")]
    assert empty == []


def test_nothing_is_rejected(demo):
    assert value(demo, "select count(*) from source_files where status = 'rejected'") == 0


def test_split_identities_are_one_person_who_directs_an_agent(demo):
    sql = """
        select count(distinct identity_name), max(agent_commits) > 0
        from contributors inner join identities using (contributor_id, name)
        where name = 'Maren Oakhollow' group by contributor_id
    """
    assert query(demo, sql) == [(2, True)]


def test_somebody_changes_jobs_and_somebody_alone_knows_an_area(demo):
    jobs = """
        select organization from affiliations
        where name = 'Tobias Fenwright' and source = 'git' order by first_month
    """
    assert query(demo, jobs) == [("harrowgate.example",), ("tidewater.example",)]
    assert (
        value(demo, "select name from area_risk where area = 'beacon/billing'")
        == "Priyanka Vellore"
    )


def test_the_demo_refuses_a_warehouse_of_real_repositories(tmp_path, warehouse):
    repo = Repo.create(tmp_path / "lantern")
    repo.commit()
    assert invoke("run", "--git", repo, "--warehouse", warehouse).exit_code == 0
    assert invoke("demo", "--warehouse", warehouse).exit_code == 1
    assert value(warehouse, "select count(*) from commits") == 1


def test_somebody_only_reviews_and_requests_still_wait(demo):
    load = "select commits from review_load inner join contributors using (contributor_id)"
    assert (0,) in query(demo, load)
    assert value(demo, "select sum(waiting_for_review) from review_flow") > 0
