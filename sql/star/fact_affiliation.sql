-- One row per person, organization and period, from a roster, a decision, a page or git.
select
    affiliation_periods.* exclude (organization),
    organization_id,
    row_number() over (
        partition by contributor_id
        order by first_month nulls first, last_month nulls last, source, organization, team
    ) as period
from affiliation_periods
left join dim_organization using (organization)
