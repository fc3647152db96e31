-- One row per folder at the head and measure of quality, beside the repository's own figure.
--
-- repo_value: The measure for the whole repository.
-- finding: higher or lower, if the interval is clear of the repository's. Otherwise NULL, as for
--     median_lines and for a share of under 5 commits, which some folder would show by chance.
-- Other columns: quality_intervals
with measures as (
    select
        * exclude (ai_use),
        max(value) filter (area = '') over repos as repo_value,
        max(low) filter (area = '') over repos as repo_low,
        max(high) filter (area = '') over repos as repo_high
    from quality_intervals
    where ai_use is null
    window repos as (partition by repo_id, repo, measure)
)

select
    * exclude (repo_low, repo_high),
    case
        when measure = 'median_lines' then null
        when low > repo_high and round(value * commits / 100) >= 5 then 'higher'
        when high < repo_low then 'lower'
    end as finding
from measures
