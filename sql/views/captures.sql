-- One row per distinct capture of a person, with the totals that it shows. Do not add them up.
with git_totals as (
    select
        capture_id,
        count(*)::integer as commits,
        count(*) filter (kind = 'feature')::integer as features,
        count(*) filter (kind = 'fix')::integer as bugs,
        sum(lines_added - lines_deleted)::bigint as lines_of_code,
        count(distinct month)::integer as active_months
    from _parsed.git_commits
    where role = 'author'
    group by capture_id
),

totals as (
    select capture_id, commits, features, bugs, lines_of_code, active_months
    from _parsed.contributors
    union all
    select * from git_totals
)

select
    capture_id,
    contributor_id,
    dim_contributor.name,
    owned.source,
    owned.run_id,
    owned.captured_at,
    coalesce(totals.commits, 0) as commits,
    totals.features,
    totals.bugs,
    totals.lines_of_code,
    totals.active_months,
    outcomes.status = 'loaded' as is_complete,
    owned.recency,
    owned.is_current
from bridge_contributor_capture as owned
inner join dim_contributor using (contributor_id)
inner join _parsed.outcomes as outcomes using (capture_id)
left join totals using (capture_id)
