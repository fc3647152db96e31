"""What each person's commits show of a term, or of a place in the code."""

from datetime import date
from typing import NamedTuple

from profilehouse.queries.terms import Place, Term, top_relative
from profilehouse.warehouse.connection import Connection


class CommitEvidence(NamedTuple):
    score: float
    commits: int
    files: int | None
    active_months: int
    last_month: date | None
    repo_names: str
    folder: str | None  # Where the matching files weigh most.
    subject: str | None  # Of the commit that weighs most.
    lines_pct: float | None = None


# A place is ranked as in area_experts. Knowledge of a subject outlasts that of the code.
_PLACE_HALF_LIFE, _TERM_HALF_LIFE = 90, 365

_EVIDENCE = """
    with changes as (
        select commit_id, present_path_id, own.path_id as then_id, folder, role
        from fact_change_outcome as own inner join dim_path on present_path_id = dim_path.path_id
    ),
    named_paths as (
        select path_id from dim_path where regexp_matches(path, $pattern)
    ),
    named as (
        from changes where present_path_id in (from named_paths) or then_id in (from named_paths)
    ),
    in_place as (
        from changes
        where (case when $is_at_head then present_path_id else then_id end)
            in (select unnest($path_ids::bigint[]))
    ),
    signs as (
        select commit_id, weight, null::boolean as is_named
        from bridge_commit_skill inner join dim_skill using (skill_id)
        where canonical_skill = $skill
        union all
        select commit_id, case when role = 'docs' then 0.25 else 1 end, null from named
        union all
        select commit_id, count(*), null from in_place where $skill is null group by commit_id
        union all
        select commit_id, 0.5, true from fact_commit
        where regexp_matches(subject, $pattern) and (
            sha is null
            or commit_id in (select commit_id from changes where role in ('code', 'test'))
        )
    ),
    matches as (
        select commit_id, max(weight) as weight, count(is_named) as is_named
        from signs
        group by commit_id
    ),
    found as materialized (
        select
            commit_id, credited_id as contributor_id, repo, month, subject, is_named,
            max(coalesce(as_of, month)) over () - coalesce(day, month) as age,
            weight * (1 + is_named) / pow(coalesce(files, 1), if($skill is null, 1, 0.5))
                * coalesce(pow(0.5, age / $half_life), 0) as points,
            month <= coalesce(as_of, month) - interval 2 year as is_old
        from matches
        inner join fact_commit using (commit_id)
        inner join dim_repo using (repo_id)
        where ($repo_ids::bigint[] is null or list_contains($repo_ids, repo_id))
            and ($path_ids is null or commit_id in (select commit_id from in_place))
        qualify row_number() over (partition by commit_key order by is_counted desc, repo) = 1
    ),
    folders as (
        select
            contributor_id, folder, count(distinct present_path_id) as files,
            round(sum(points) filter (role = 'code'), 9) as points,
            list(commit_id) as commit_ids
        from (from in_place union all from named where $path_ids is null)
        inner join found using (commit_id)
        group by contributor_id, folder
    ),
    places as (
        select contributor_id, sum(files) as files,
            first(folder order by points desc, folder) as folder,
            list_unique(flatten(list(commit_ids))) as place_commits
        from folders
        group by contributor_id
    ),
    skill_files as (
        select contributor_id, max(files) as skill_files
        from fact_contributor_skill inner join dim_skill using (skill_id)
        where canonical_skill = $skill and $path_ids is null
            and ($repo_ids is null or list_contains($repo_ids, repo_id))
        group by contributor_id
    )
    select
        contributor_id,
        -- One new commit on a subject should not outrank years of work on it.
        round(sum(points) * case when $skill is null then 1 else least(count(*) / 5, 1) end, 12)
            as score,
        count(*) as commits,
        -- The files of a place speak for the commits only if they are in many of them.
        case when max(place_commits) >= commits / 3 then max(files) else max(skill_files) end
            as files,
        count(distinct month) as active_months,
        max(month) as last_month,
        string_agg(distinct repo, ', ' order by repo) as repo_names,
        case when max(place_commits) >= commits / 3 then max(folder) end as folder,
        first(subject order by subject is null, is_named desc, points desc, subject) as subject
    from found
    left join places using (contributor_id)
    left join skill_files using (contributor_id)
    group by contributor_id
    -- One file, changed once or twice years ago, is no knowledge of a subject.
    having $skill is null or commits > 2 or not bool_and(coalesce(is_old, false))
        or max(greatest(files, skill_files)) > 1
"""
_LINES = """
    select contributor_id, max(lines_pct) from area_experts
    where area = $area and repo_id in (
        select repo_id from dim_path where path_id in (select unnest($path_ids::bigint[]))
    )
    group by contributor_id
    having count(*) = 1
"""


def commit_evidence(
    connection: Connection, term: Term | None, place: Place | None, repo_ids: list[int] | None
) -> dict[int, CommitEvidence]:
    """By the credited person's id. Without a term, every commit in the place counts."""
    parameters = {
        "skill": term and term.skill,
        "pattern": term and term.pattern,
        "path_ids": place and place.path_ids,
        "is_at_head": bool(place and place.is_at_head),
        "repo_ids": repo_ids,
        "half_life": _TERM_HALF_LIFE if term else _PLACE_HALF_LIFE,
    }
    result = connection.execute(_EVIDENCE, parameters)
    names = [column[0] for column in result.description]
    rows = (dict(zip(names, row, strict=True)) for row in result.fetchall())
    found = {row.pop("contributor_id"): row for row in rows}
    lines = _line_shares(connection, place) if place and not term else {}
    return {key: CommitEvidence(**row, lines_pct=lines.get(key)) for key, row in found.items()}


def _line_shares(connection: Connection, place: Place) -> dict[int, float]:
    parameters = {"area": top_relative(place.typed), "path_ids": place.path_ids}
    return dict(connection.execute(_LINES, parameters).fetchall())
