-- One row per person, organization and period. From git, a period runs from the first month with
-- the organization's address to the last, and ends where a month has only another's.
with used as (
    select distinct
        uses.contributor_id,
        uses.organization,
        date_trunc('month', used_at)::date as month
    from address_uses as uses
    anti join supplied_affiliations as supplied
        on
            uses.contributor_id = supplied.contributor_id
            and supplied.organization is not null
            and (first_day is null or first_day <= used_at)
            and (last_day is null or used_at::date <= last_day)
),

runs as (
    select
        *,
        dense_rank() over (partition by contributor_id order by month)
        - row_number() over (partition by contributor_id, organization order by month) as run
    from used
),

said_of_always as (
    select contributor_id
    from supplied_affiliations
    where organization is not null and first_day is null and last_day is null
)

select  -- noqa: AM07
    contributor_id,
    organization,
    team,
    date_trunc('month', first_day)::date as first_month,
    date_trunc('month', last_day)::date as last_month,
    source
from supplied_affiliations
union all by name
select
    contributor_id,
    organization,
    min(month) as first_month,
    max(month) as last_month,
    'git' as source
from runs
group by contributor_id, organization, run
union all by name
select contributor_id, organization, 'page' as source
from page_totals
anti join said_of_always using (contributor_id)
anti join supplied_affiliations using (contributor_id, organization)
where organization is not null
union all by name
select contributor_id, organization, 'git' as source
from current_organizations
anti join address_uses using (contributor_id)
where organization_source = 'git'
