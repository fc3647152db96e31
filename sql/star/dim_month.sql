-- One row per month, from the first in the warehouse to the last, with none left out.
with seen as (
    select month from fact_contributor_month
    union
    select month from fact_work
    union
    select month from fact_commit
    union
    select unnest([first_month, last_month]) as month from bridge_contributor_repo
),

months as (
    select unnest(generate_series(min(month), max(month), interval 1 month))::date as month
    from seen
),

-- The site's records begin somewhere. A month before a year of silence on every page is a stray.
page_runs as (
    select
        month,
        coalesce(date_diff('month', lag(month) over (order by month), month) > 12, true) as is_start
    from (select distinct month from page_months)
)

select
    month,
    year(month) as year,
    quarter(month) as quarter,
    coalesce(month >= (select max(month) from page_runs where is_start), false) as is_seen_by_pages
from months
