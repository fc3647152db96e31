import duckdb
import pytest

from profilehouse.queries.reviewer_fits import FITS

# Each review is of one commit to the repository's one file, so many days ago.
STAND_INS = """
    with reviews as (
        select
            *, row_number() over (order by name, age) as commit_id, 1 as repo_id,
            date '2026-06-30' - age as day
        from (select unnest($reviews, recursive := true))
    ),
    fact_commit as (select commit_id, repo_id, credited_id, day, day committed_at from reviews),
    fact_evidence as (
        select * exclude (age), name as contributor_id, 'reviewer' as role, 1 path_id, 1 as share
        from reviews
    ),
    fact_repo_reading as (select 1 as repo_id, date '2025-07-01' as recent_since),
    dim_path as (select 1 as path_id, 'a.py' as path),
    bridge_path_area as (select 1 as path_id, '' as area),
    places as (select '' as place, 1 as weight)
"""


def ranked(*people, author=None):
    reviews = [
        {"name": name, "age": age, "credited_id": of} for name, ages, of in people for age in ages
    ]
    sql = f"{STAND_INS} select contributor_id from ({FITS}) order by fit desc"
    found = duckdb.connect().execute(sql, {"reviews": reviews, "repo_id": 1, "author_id": author})
    return [name for (name,) in found.fetchall()]


@pytest.mark.parametrize(
    ("last_age", "expected"), [(10, ["Rae", "Bo"]), (200, ["Bo", "Rae"]), (400, ["Bo"])]
)
def test_the_busiest_reviewer_fades_after_stopping(last_age, expected):
    assert ranked(("Rae", range(last_age, 700, 5), 1), ("Bo", range(1, 100, 10), 1)) == expected


def test_whoever_reviews_the_author_comes_before_a_busier_reviewer():
    people = ("Rae", range(1, 300, 10), 1), ("Bo", range(2, 300, 30), 2)
    assert (ranked(*people), ranked(*people, author=2)) == (["Rae", "Bo"], ["Bo", "Rae"])
