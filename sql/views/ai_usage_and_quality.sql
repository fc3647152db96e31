-- One row per band of AI usage, without bots. 20 is that score's floor and probably means none.
-- All five scores are one site's opinion of the same commits: a pattern here shows no cause.
with banded as (
    select
        *,
        greatest(ai_usage_pct - 20, 0) as above_floor,
        ceil(above_floor / 20)::integer as band
    from fact_quality
    inner join dim_contributor using (contributor_id)
    where not is_bot and ai_usage_pct is not null
)

select
    band,
    case
        when band = 0 then '20 (the floor)'
        else format('over {} to {}', 20 * band, 20 * band + 20)
    end as ai_usage,
    count(*) as people,
    round(median(above_floor), 2) as median_above_floor,
    round(median(correctness_pct), 2) as median_correctness_pct,
    round(median(maintainability_pct), 2) as median_maintainability_pct,
    round(median(architecture_pct), 2) as median_architecture_pct,
    round(median(performance_pct), 2) as median_performance_pct,
    median(commits) as median_commits
from banded
group by band
order by band
