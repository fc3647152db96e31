-- One row per person with commits in git for which no employer is known, without bots. Somebody who
-- is known to have been independent is left out for that time.
--
-- commits: The commits that they authored without a known employer.
-- recent_commits: Those in their repository's last 12 months.
-- recent_pct: recent_commits as a share of all that people authored in those months.
with counted as (
    select
        own.contributor_id,
        own.commits,
        case when day >= recent_since then own.commits else 0 end as recent_commits,
        jobs.contributor_id is null as is_unknown
    from fact_work as own
    left join fact_repo_reading using (repo_id)
    left join fact_employment as jobs
        on
            own.contributor_id = jobs.contributor_id
            and (first_day is null or coalesce(day, month) >= first_day)
            and (last_day is null or coalesce(day, month, '-infinity') <= last_day)
    where is_counted
),

totals as (
    select
        contributor_id,
        name,
        is_bot,
        sum(counted.commits) filter (is_unknown)::bigint as commits,
        sum(recent_commits) filter (is_unknown)::bigint as recent_commits,
        sum(sum(recent_commits)) over () as all_recent_commits
    from counted
    inner join dim_contributor using (contributor_id)
    where not is_bot
    group by contributor_id, name, is_bot
)

select
    contributor_id,
    name,
    commits,
    recent_commits,
    round(100 * recent_commits / nullif(all_recent_commits, 0), 1) as recent_pct,
    is_bot
from totals
where commits > 0
