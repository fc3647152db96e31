"""The rule of `key_people`, on rows that stand in for `repo_people`."""

import duckdb
import pytest

from profilehouse.warehouse.scripts import view_named

STAND_INS = """
    with repo_people as (
        select
            1 as repo_id, 'a/lamp' as repo, name, hash(name) as contributor_id,
            old + new as commits, commits as credited_commits, 0 as reviews, merged as "merges",
            old / 4 + new + merged as faded_work, new as recent_commits,
            new as recent_credited_commits, 0 as recent_reviews, merged as recent_merges,
            null as recent_pct, null as reviews_pct, null as merges_pct, null as releases_pct,
            null as last_day, true as is_active, false as is_quiet, false as has_left,
            false as is_bot
        from (select unnest(?, recursive := true)) as people (name, old, new, merged)
    ),
    fact_repo_reading as (select 1 as repo_id, true as has_whole_history, true as has_all_lines),
    dim_repo as (select 1 as repo_id, 'a/lamp' as repo, false as is_dormant),
    area_people as (select 1 repo_id, '' area, 0 contributor_id, 0 lines, 0 lines_pct)
"""


@pytest.mark.parametrize(
    ("people", "expected"),
    [
        # Each has their commits of six years ago, and their recent commits and merges.
        ({"Ana": (0, 30, 9), "Bo": (0, 9, 0)}, ["Ana"]),
        ({"Mo": (0, 0, 40), "Ana": (0, 11, 0), "Bo": (0, 10, 0), "Cy": (0, 9, 0)}, ["Mo", "Ana"]),
        ({"Fo": (900, 2, 0), "Ana": (0, 30, 0)}, ["Ana"]),
        ({"Fo": (100, 12, 0), "Ana": (0, 30, 0), "Bo": (0, 25, 0)}, ["Ana", "Bo"]),
        ({"Fo": (900, 0, 0), "Ana": (9, 2, 0)} | dict.fromkeys("BCDE", (0, 1, 0)), ["Ana"]),
        (dict.fromkeys("ABCD", (0, 20, 0)), ["A", "B"]),
        ({"Ana": (0, 52, 0), "Bo": (0, 40, 0), "Cy": (0, 8, 0)}, ["Ana", "Bo"]),
    ],
)
def test_merging_counts_and_the_past_fades_but_writers_set_the_least_number(people, expected):
    rows = [dict(zip("nabc", (name, *work), strict=True)) for name, work in people.items()]
    sql = f"{STAND_INS} select name from (\n{view_named('key_people').query}\n) order by rank"
    assert [name for (name,) in duckdb.connect().execute(sql, [rows]).fetchall()] == expected
