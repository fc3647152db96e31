-- One row per person with any score, each from the newest capture that shows it.
-- The scores are the site's own opinion: do not rank people by them.
select
    contributor_id,
    arg_min(correctness_pct, recency) as correctness_pct,
    arg_min(maintainability_pct, recency) as maintainability_pct,
    arg_min(architecture_pct, recency) as architecture_pct,
    arg_min(performance_pct, recency) as performance_pct,
    arg_min(ai_usage_pct, recency) as ai_usage_pct
from _parsed.quality_metrics
inner join pages using (capture_id)
where
    coalesce(correctness_pct, maintainability_pct, architecture_pct, performance_pct, ai_usage_pct)
    is not null
group by contributor_id
