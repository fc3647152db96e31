-- One row per person, organization and period: what you said, and the rest of their timeline.
with periods as (
    select * exclude (preference)
    from supplied_affiliations
    where coalesce(organization, team) is not null
    union all by name
    select
        * replace (
            nullif(first_day, '-infinity') as first_day, nullif(last_day, 'infinity') as last_day
        )
    from employments
    where source = 'git'
    union all by name
    -- A page dates nothing.
    select contributor_id, organization, source from employments where source = 'page'
),

months as (
    select distinct
        contributor_id,
        organization,
        team,
        date_trunc('month', first_day)::date as first_month,
        date_trunc('month', last_day)::date as last_month,
        source
    from periods
)

select
    months.* exclude (organization),
    organization_id,
    row_number() over (
        partition by contributor_id
        order by first_month nulls first, last_month nulls last, source, organization, team
    ) as period
from months
left join dim_organization using (organization)
