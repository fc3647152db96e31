-- One row per band of AI usage, without bots. 20 is that score's floor and probably means none.
-- All five scores are one site's opinion of the same commits: a pattern here shows no cause.
--
-- band: 0 at the floor, then 1 to 4 for each 20 points above it.
-- ai_usage: The band's AI usage scores, in words.
-- people: People in the band.
-- median_above_floor: The median of their AI usage less 20, in points.
-- median_correctness_pct: The median of their correctness scores.
-- median_maintainability_pct: The median of their maintainability scores.
-- median_architecture_pct: The median of their architecture scores.
-- median_performance_pct: The median of their performance scores.
-- median_commits: The median of the commits that these people's scores rest on.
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
