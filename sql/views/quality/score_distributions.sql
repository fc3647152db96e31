-- One row per score, without bots. The scores are the site's own opinion and often rest on a few
-- commits, and cut pages, which are the busiest people's, lose them. Do not rank people by them.
--
-- score: correctness, maintainability, architecture, performance or ai_usage, whose floor is 20.
-- people: People who have this score.
-- min_pct: The lowest score.
-- lower_quartile_pct: The first quartile, interpolated.
-- median_pct: The median score.
-- upper_quartile_pct: The third quartile, interpolated.
-- max_pct: The highest score.
-- median_commits: The median of the commits that these people's scores rest on.
with scores as (
    select
        commits,
        unnest(['correctness', 'maintainability', 'architecture', 'performance', 'ai_usage'])
            as score,
        unnest([
            correctness_pct, maintainability_pct, architecture_pct, performance_pct, ai_usage_pct
        ]) as pct
    from fact_quality
    inner join dim_contributor using (contributor_id)
    where not is_bot
)

select
    score,
    count(*) as people,
    min(pct) as min_pct,
    round(quantile_cont(pct, 0.25), 2) as lower_quartile_pct,
    round(median(pct), 2) as median_pct,
    round(quantile_cont(pct, 0.75), 2) as upper_quartile_pct,
    max(pct) as max_pct,
    median(commits) as median_commits
from scores
where pct is not null
group by score
order by score
