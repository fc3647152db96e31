-- One row per person, month and the organization that they had then, without bots. A page dates no
-- organization, so its months count for today's unless a roster says otherwise.
--
-- month: The first day of the month. NULL for commits whose month is unknown.
-- commits: The commits that they authored, each counted once.
-- agent_commits: The commits that an AI agent authored under their direction.
with people as (
    select contributor_id, name, source, commits, organization_id, organization_source
    from dim_contributor
    where not is_bot
),

from_git as (
    select
        credited_id as contributor_id,
        month,
        own.organization_id,
        count(*) filter (own.contributor_id = credited_id) as commits,
        count(*) filter (own.contributor_id is distinct from credited_id) as agent_commits
    from fact_commit as own
    inner join people on credited_id = people.contributor_id
    where is_counted and people.source = 'git'
    group by credited_id, month, own.organization_id
),

page_months as (
    select contributor_id, month, months.commits
    from fact_contributor_month as months
    inner join people using (contributor_id)
    where people.source = 'page'
),

dated as (
    select months.contributor_id, month, arg_max(organization_id, period) as organization_id
    from page_months as months
    inner join fact_affiliation as periods
        on
            months.contributor_id = periods.contributor_id
            and month between coalesce(first_month, month) and coalesce(last_month, month)
    where source in ('roster', 'user') and organization_id is not null
    group by months.contributor_id, month
),

on_pages as (
    select contributor_id, organization_id from fact_affiliation where source = 'page'
),

from_pages as (
    select
        contributor_id,
        month,
        coalesce(
            dated.organization_id,
            on_pages.organization_id,
            case when organization_source != 'user' then people.organization_id end
        ) as organization_id,
        page_months.commits,
        0 as agent_commits
    from page_months
    inner join people using (contributor_id)
    left join dated using (contributor_id, month)
    left join on_pages using (contributor_id)
),

cut_off as (
    select
        contributor_id,
        null::date as month,
        organization_id,
        people.commits - coalesce(sum(page_months.commits), 0) as commits,
        0 as agent_commits
    from people
    left join page_months using (contributor_id)
    where source = 'page'
    group by contributor_id, organization_id, people.commits
    having people.commits != coalesce(sum(page_months.commits), 0)
),

counted as (
    select * from from_git
    union all
    select * from from_pages
    union all
    select * from cut_off
)

select
    contributor_id,
    name,
    month,
    organization,
    counted.commits::bigint as commits,
    agent_commits
from counted
inner join people using (contributor_id)
left join dim_organization on counted.organization_id = dim_organization.organization_id
