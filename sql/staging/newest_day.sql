-- One row: the newest day that the warehouse knows of, and the two windows that end on it.
with days as (
    select max(coalesce(day, month)) as day from fact_work
    union all
    select max(month) as day from page_months
    union all
    select max(captured_at)::date as day from pages
)

select
    max(day) as newest_day,
    interval 12 month as active_time,
    interval 3 month as quiet_time
from days
