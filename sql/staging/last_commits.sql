-- One row per person: the day of their last commit. A page's month stands as its first day.
with days as (
    select contributor_id, day from domain_uses where commits > 0
    union all
    select contributor_id, month as day from page_months
)

select contributor_id, max(day) as last_commit
from days
group by contributor_id
