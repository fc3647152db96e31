-- One row per folder at the head and measure of quality, beside the repository's code of the same
-- months.
--
-- repo_value: The measure for the whole repository and all its history.
-- finding: higher or lower, if the measure is further from `expected` than chance would take any of
--     the repository's folders, and by a fifth. Otherwise NULL, as for a share of under 5 commits.
-- Other columns: quality_intervals
with measures as (
    select
        * exclude (ai_use),
        max(value) filter (area = '') over repos as repo_value,
        -- Of n folders, one is about sqrt(2 ln n) standard errors out by chance.
        greatest(1, sqrt(2 * ln(1 + count(value) over repos)) / 1.96) as widening
    from quality_intervals
    where ai_use is null
    window repos as (partition by repo_id, repo, measure)
)

select
    * exclude (widening),
    case
        when area = '' or abs(value - expected) < least(expected, 100 - expected) / 5 then null
        when value - widening * (value - low) > expected and round(value * commits / 100) >= 5
            then 'higher'
        when value + widening * (high - value) < expected then 'lower'
    end as finding
from measures
