-- One row per repository with declared AI use and measure of quality: the commits that declare a
-- tool, beside the others of the same months. Undeclared use is among the others.
--
-- ai_commits: The commits with a declared tool that the measure rests on.
-- ai_value: Their measure. NULL below 10 commits.
-- ai_low: The lower end of its 95% interval.
-- ai_high: The upper end.
-- other_commits: The other commits that the measure rests on.
-- other_value: Their measure. NULL below 10 commits.
-- other_low: The lower end of its 95% interval.
-- other_high: The upper end.
-- finding: higher or lower, if the AI commits' interval is clear of the others'. Otherwise NULL,
--     as it is where the higher share is of under 5 commits.
-- Other columns: quality_intervals
with measures as materialized (
    select * from quality_intervals where area = '' and measure != 'ai_pct'
)

select
    ai.repo_id,
    ai.repo,
    ai.measure,
    ai.commits as ai_commits,
    ai.value as ai_value,
    ai.low as ai_low,
    ai.high as ai_high,
    coalesce(other.commits, 0) as other_commits,
    other.value as other_value,
    other.low as other_low,
    other.high as other_high,
    case
        when ai.low > other.high and round(ai.value * ai.commits / 100) >= 5 then 'higher'
        when ai.high < other.low and round(other.value * other.commits / 100) >= 5 then 'lower'
    end as finding
from measures as ai
left join measures as other
    on ai.repo_id = other.repo_id and ai.measure = other.measure and other.ai_use = 'undeclared'
where ai.ai_use = 'declared'
