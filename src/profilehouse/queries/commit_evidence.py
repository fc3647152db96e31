"""What each person's work shows of a term, or of a place in the code."""

from datetime import date

from pydantic import BaseModel

from profilehouse.queries.term_commits import find_commits
from profilehouse.queries.term_ranking import SHOWN, ranked
from profilehouse.queries.terms import Place, Term
from profilehouse.warehouse.connection import Connection


class CommitEvidence(BaseModel):
    score: float
    commits: int  # With those of the agents that they directed.
    active_months: int
    last_month: date | None
    is_expert: bool
    repo_names: str
    why: str
    files: int | None = None
    folder: str | None = None  # Where the matching files weigh most.
    subject: str | None = None  # Of the commit that weighs most.


_FIGURES = """
    contributor_id, score, credited_commits as commits, active_months, is_expert, why,
    date_trunc('month', last_day)::date as last_month
"""
# Somebody who knows the place in several repositories is shown by their best.
_OF_A_PLACE = f"""
    with bridge_path_area as (select unnest($path_ids::bigint[]) as path_id, '' as area)
    select {_FIGURES}, repo as repo_names from ({{area_people}}) where is_expert
    qualify row_number() over (partition by contributor_id order by score desc, repo) = 1
"""
_OF_A_TERM = f"""
    {SHOWN},
    faded as (
        select commit_id, weight * pow(0.5, (max(day) over () - day) / 365) as points from written
    ),
    folders as (
        select contributor_id, first(folder order by points desc, folder) as folder
        from (
            select
                contributor_id, folder,
                round(sum(points) filter (dim_path.role = 'code'), 9) as points
            from changes inner join faded using (commit_id)
            inner join dim_path on present_path_id = path_id group by all
        )
        group by contributor_id
    ),
    examples as (
        select written.contributor_id,
            first(subject order by subject is null, is_named desc, points desc, subject) as subject
        from written inner join faded using (commit_id) inner join fact_commit using (commit_id)
        group by all
    ),
    repos as (
        select contributor_id, string_agg(distinct repo, ', ' order by repo) as repo_names
        from found group by contributor_id
    )
    select
        {_FIGURES}, repo_names, subject,
        -- The files of a place speak for the commits only if they are in many of them.
        case when place_commits >= credited_commits / 3 then place_files else skill_files end
            as files,
        case when place_commits >= credited_commits / 3 then folder end as folder
    from shown
    inner join repos using (contributor_id)
    left join examples using (contributor_id)
    left join folders using (contributor_id)
"""


def commit_evidence(
    connection: Connection, term: Term | None, place: Place | None, repo_ids: list[int] | None
) -> dict[int, CommitEvidence]:
    """By person. A place alone gives its experts, and a term all who have shown it."""
    path_ids = place and place.path_ids
    if term:
        find_commits(connection, [term])
        result = ranked(connection, _OF_A_TERM, path_ids=path_ids, repo_ids=repo_ids, by_repo=False)
    else:
        result = ranked(connection, _OF_A_PLACE, path_ids=path_ids)
    names = [column[0] for column in result.description]
    rows = (dict(zip(names, row, strict=True)) for row in result.fetchall())
    return {row["contributor_id"]: CommitEvidence(**row) for row in rows}
