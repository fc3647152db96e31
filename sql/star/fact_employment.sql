-- One row per person and period with one employer. A person's periods do not overlap, and a bot has
-- none.
select
    contributor_id,
    row_number() over (partition by contributor_id order by first_day) as period,
    organization_id,
    nullif(first_day, '-infinity') as first_day,
    nullif(last_day, 'infinity') as last_day,
    source
from employments
left join dim_organization using (organization)
