-- One row per day, from the first day of work to the last, with none left out.
with days as (
    select unnest(generate_series(min(day), max(day), interval 1 day))::date as day
    from (
        select day from fact_commit
        union all
        select day from fact_work
    )
)

select
    day,
    date_trunc('month', day)::date as month,
    year(day) as year,
    quarter(day) as quarter,
    isodow(day) as weekday
from days
