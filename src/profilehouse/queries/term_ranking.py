"""Ranks people for terms by the SQL of the view `area_people`, so that there is one ranking.

A step with a table's name stands in for that table: the view then sees a term as a folder.
"""

from collections.abc import Sequence
from typing import NamedTuple

from profilehouse.queries.term_commits import find_commits
from profilehouse.queries.terms import Term
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.scripts import view_named

TOGETHER = 0  # As a repo_id: all the repositories that are searched, as if they were one.


class Standing(NamedTuple):
    """What ranks a person for a term. A tuple, because there can be a million."""

    term: int
    contributor_id: int
    repo_id: int
    score: float
    is_expert: bool
    commits: int
    reviews: int  # With the merges.
    last_month: str | None  # As 2024-03.


SHOWN = f"""
    with in_place as (
        select commit_id, present_path_id from fact_change_outcome
        where present_path_id in (select unnest($path_ids::bigint[]))
    ),
    -- Of a commit's copies, one counts.
    searched as (
        select commit_id, ranked_in as repo_id, repo, sha, credited_id, coalesce(day, month) as day
        from (
            select *, unnest([{TOGETHER}, case when $by_repo then repo_id end]) as ranked_in
            from fact_commit semi join term_commits using (commit_id)
            inner join dim_repo using (repo_id)
            where ($repo_ids::bigint[] is null or list_contains($repo_ids, repo_id))
                and ($path_ids is null or commit_id in (select commit_id from in_place))
        )
        where ranked_in is not null
        qualify
            row_number() over (partition by ranked_in, original_id order by is_counted desc, repo)
            = 1
    ),
    acts as (
        select distinct commit_id, searched.repo_id, repo, contributor_id, role, own.day, act_id
        from fact_evidence as own inner join searched using (commit_id)
        union all
        -- A version 1 profile file has no paths.
        select commit_id, repo_id, repo, credited_id, 'author', day, commit_id
        from searched where sha is null
    ),
    found as materialized (
        from (
            from acts window person as (partition by contributor_id)
            qualify not $by_repo or repo_id != {TOGETHER}
                or min(repo) over person != max(repo) over person
        )
        inner join term_commits using (commit_id)
    ),
    written as (from found where role in ('author', 'director')),
    changes as (
        from written inner join term_changes using (term, commit_id) where $path_ids is null
        union all by name
        from written inner join in_place using (commit_id)
    ),
    places as (
        select
            term, repo_id, contributor_id, count(distinct present_path_id) as place_files,
            count(distinct commit_id) as place_commits
        from changes group by all
    ),
    skill_files as (
        select term, ranked_in as repo_id, contributor_id, max(files) as skill_files
        from (
            select *, unnest([{TOGETHER}, repo_id]) as ranked_in
            from fact_contributor_skill inner join term_skills using (skill_id)
            where $path_ids is null and ($repo_ids is null or list_contains($repo_ids, repo_id))
        )
        group by term, ranked_in, contributor_id
    ),
    today as (select max(recent_since) as recent_since from fact_person_status),
    ranked as (
        with dim_repo as (select distinct repo_id, '' as repo from found),
        fact_repo_reading as (
            select repo_id, recent_since, false as has_all_lines, false as has_whole_year
            from dim_repo, today
        ),
        bridge_path_area as (select distinct term as path_id, term::varchar as area from found),
        fact_evidence as (
            select *, weight as share, term as path_id, 0 as changed_lines, 0 as surviving_lines
            from found
        )
        select *, area::integer as term from ({{area_people}})
    ),
    shown as (
        from ranked
        left join places using (term, repo_id, contributor_id)
        left join skill_files using (term, repo_id, contributor_id)
        -- A review or two, or one file changed once or twice years ago, is no knowledge.
        where is_expert or credited_commits > 2 or credited_commits > 0 and (
            greatest(place_files, skill_files) > 1 or last_day is null
            or last_day > (select recent_since - 365 from today)
        )
    )
"""
_STANDINGS = f"""
    {SHOWN}
    select
        term, contributor_id, repo_id, score, is_expert, credited_commits, reviews + merges,
        strftime(last_day, '%Y-%m')
    from shown where not is_bot order by term, contributor_id, score desc, repo_id
"""


def standings(connection: Connection, terms: Sequence[Term]) -> list[Standing]:
    """For all terms at once: in each repository, and TOGETHER for people who are in several."""
    find_commits(connection, terms)
    result = ranked(connection, _STANDINGS, path_ids=None, repo_ids=None, by_repo=True)
    return list(map(Standing._make, result.fetchall()))


def ranked(connection: Connection, query: str, **parameters: object) -> Connection:
    """Runs a query in which {area_people} stands for that view's SQL."""
    ranking = f"\n{view_named('area_people').query}\n"
    return connection.execute(query.replace("{area_people}", ranking), parameters)
