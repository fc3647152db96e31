-- One row per month, from the first in the warehouse to the last, with none left out.
with seen as (
    select month from fact_contributor_month
    union
    select month from fact_git_commit
    union
    select month from fact_commit
    union
    select unnest([first_month, last_month]) as month from bridge_contributor_repo
),

months as (
    select unnest(generate_series(min(month), max(month), interval 1 month))::date as month
    from seen
)

select month, year(month)::integer as year, quarter(month)::integer as quarter
from months
