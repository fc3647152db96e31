-- One row per person, organization and period, without bots. From git, a period is the time in
-- which they used the organization's address, so a job can be longer.
--
-- Other columns: fact_affiliation, dim_organization
select
    contributor_id,
    name,
    organization,
    team,
    periods.first_month,
    periods.last_month,
    periods.source,
    is_bot,
    is_confirmed
from fact_affiliation as periods
inner join dim_contributor using (contributor_id)
left join dim_organization on periods.organization_id = dim_organization.organization_id
where not is_bot
