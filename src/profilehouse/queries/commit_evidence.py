"""What each person's work shows of a term, or of a place in the code.

Both are ranked by the SQL of the view `area_people`. A step with a table's name stands in for that
table, so that the view sees the chosen files or commits as one folder.
"""

from datetime import date

from pydantic import BaseModel

from profilehouse.queries.terms import Place, Term
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.scripts import view_named


class CommitEvidence(BaseModel):
    score: float
    commits: int  # With those of the agents that they directed.
    active_months: int
    last_month: date | None
    is_active: bool | None
    is_expert: bool
    repo_names: str
    why: str
    files: int | None = None
    folder: str | None = None  # Where the matching files weigh most.
    subject: str | None = None  # Of the commit that weighs most.


_FIGURES = """
    contributor_id, score, credited_commits as commits, active_months, is_active, is_expert, why,
    date_trunc('month', last_day)::date as last_month
"""
# Somebody who knows the place in several repositories is shown by their best.
_OF_A_PLACE = f"""
    with bridge_path_area as (select unnest($path_ids::bigint[]) as path_id, '' as area),
    ranked as ({{area_people}})
    select {_FIGURES}, repo as repo_names from ranked where is_expert
    qualify row_number() over (partition by contributor_id order by score desc, repo) = 1
"""
_OF_A_TERM = f"""
    with changes as (
        select commit_id, present_path_id, own.path_id as then_id, folder, role
        from fact_change_outcome as own inner join dim_path on present_path_id = dim_path.path_id
    ),
    named_paths as (select path_id from dim_path where regexp_matches(path, $pattern)),
    named as (
        from changes where present_path_id in (from named_paths) or then_id in (from named_paths)
    ),
    in_place as (from changes where present_path_id in (select unnest($path_ids::bigint[]))),
    signs as (
        select commit_id, weight, null::boolean as is_named
        from bridge_commit_skill inner join dim_skill using (skill_id)
        where canonical_skill = $skill
        union all
        select commit_id, case when role = 'docs' then 0.25 else 1 end, null from named
        union all
        select commit_id, 0.5, true from fact_commit
        where regexp_matches(subject, $pattern) and (
            sha is null
            or commit_id in (select commit_id from changes where role in ('code', 'test'))
        )
    ),
    matches as materialized (
        select
            commit_id, repo_id, repo, sha, credited_id, coalesce(day, month) as day, subject,
            is_named, weight * (1 + is_named) / sqrt(greatest(files, 1)) as weight
        from (select commit_id, max(weight) as weight, count(is_named) as is_named from signs
            group by commit_id)
        inner join fact_commit using (commit_id)
        inner join dim_repo using (repo_id)
        where ($repo_ids::bigint[] is null or list_contains($repo_ids, repo_id))
            and ($path_ids is null or commit_id in (select commit_id from in_place))
        qualify row_number() over (partition by original_id order by is_counted desc, repo) = 1
    ),
    found as materialized (
        select distinct commit_id, contributor_id, role, own.day, act_id, repo, weight
        from fact_evidence as own inner join matches using (commit_id)
        union all
        -- A version 1 profile file has no paths.
        select commit_id, credited_id, 'author', day, commit_id, repo, weight
        from matches where sha is null
    ),
    written as (
        select commit_id, contributor_id, subject, is_named,
            found.weight * pow(0.5, (max(found.day) over () - found.day) / 365) as points
        from found inner join matches using (commit_id) where role in ('author', 'director')
    ),
    folders as (
        select
            contributor_id, folder, count(distinct present_path_id) as files,
            round(sum(points) filter (role = 'code'), 9) as points, list(commit_id) as commit_ids
        from (from in_place union all from named where $path_ids is null)
        inner join written using (commit_id)
        group by contributor_id, folder
    ),
    places as (
        select contributor_id, sum(files) as place_files,
            first(folder order by points desc, folder) as folder,
            list_unique(flatten(list(commit_ids))) as place_commits
        from folders group by contributor_id
    ),
    skill_files as (
        select contributor_id, max(files) as skill_files
        from fact_contributor_skill inner join dim_skill using (skill_id)
        where canonical_skill = $skill and $path_ids is null
            and ($repo_ids is null or list_contains($repo_ids, repo_id))
        group by contributor_id
    ),
    examples as (
        select contributor_id,
            first(subject order by subject is null, is_named desc, points desc, subject) as subject
        from written group by contributor_id
    ),
    repos as (
        select contributor_id, string_agg(distinct repo, ', ' order by repo) as repo_names
        from found group by contributor_id
    ),
    fact_repo_reading as (
        select
            (select min(repo_id) from matches) as repo_id, max(recent_since) as recent_since,
            false as has_all_lines, false as has_whole_year
        from fact_person_status
    ),
    ranked as (
        with bridge_path_area as (select 0 as path_id, '' as area),
        fact_evidence as (
            select
                * rename (weight as share), 0 as path_id, 0 as changed_lines, 0 as surviving_lines
            from found, (select repo_id from fact_repo_reading)
        )
        from ({{area_people}})
    )
    select
        {_FIGURES}, repo_names, subject,
        -- The files of a place speak for the commits only if they are in many of them.
        case when place_commits >= credited_commits / 3 then place_files else skill_files end
            as files,
        case when place_commits >= credited_commits / 3 then folder end as folder
    from ranked
    inner join repos using (contributor_id)
    left join examples using (contributor_id)
    left join places using (contributor_id)
    left join skill_files using (contributor_id)
    -- A review or two, or one file changed once or twice years ago, is no knowledge of a subject.
    where is_expert or credited_commits > 2 or credited_commits > 0 and (
        greatest(place_files, skill_files) > 1 or last_day is null
        or last_day > (select recent_since - 365 from fact_repo_reading)
    )
"""


def commit_evidence(
    connection: Connection, term: Term | None, place: Place | None, repo_ids: list[int] | None
) -> dict[int, CommitEvidence]:
    """By person. A place alone gives its experts, and a term all who have shown it."""
    parameters: dict[str, object] = {"path_ids": place and place.path_ids}
    if term:
        parameters |= {"skill": term.skill, "pattern": term.pattern, "repo_ids": repo_ids}
    ranking = view_named("area_people").query
    query = (_OF_A_TERM if term else _OF_A_PLACE).replace("{area_people}", f"\n{ranking}\n")
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    rows = (dict(zip(names, row, strict=True)) for row in result.fetchall())
    return {row["contributor_id"]: CommitEvidence(**row) for row in rows}
