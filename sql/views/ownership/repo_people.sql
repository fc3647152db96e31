-- One row per repository with a reading and person credited with commits in it, without bots.
-- Forgotten people share one row, with no contributor_id. Recent is the 12 months up to as_of.
--
-- contributor_id: The author, or the person who directed an agent. NULL for forgotten people.
-- commits: The commits credited to them.
-- recent_commits: The recent ones. NULL if the reading does not cover the 12 months.
-- recent_pct: Their share of all people's recent commits.
-- last_day: The day of their last commit.
-- is_active: They have a recent commit. NULL if the reading is too short to tell.
with counted as (
    select
        repo_id,
        credited_id as contributor_id,
        name,
        has_whole_year,
        count(*) as commits,
        count(*) filter (day >= recent_since) as recent,
        max(day) as last_day
    from fact_commit
    inner join fact_repo_reading using (repo_id)
    left join dim_contributor on credited_id = dim_contributor.contributor_id
    where is_bot is not true
    group by all
)

select
    repo_id,
    repo,
    contributor_id,
    name,
    counted.commits,
    case when has_whole_year then recent end as recent_commits,
    round(100 * recent_commits / nullif(sum(recent) over (partition by repo_id, repo), 0), 1)
        as recent_pct,
    last_day,
    case when recent > 0 or has_whole_year then recent > 0 end as is_active
from counted
inner join dim_repo using (repo_id)
