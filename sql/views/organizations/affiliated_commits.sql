-- One row per person, month and the organization that they had then, without bots. A page dates no
-- organization, so its months count for today's unless a roster or git says otherwise.
--
-- month: The first day of the month. NULL for commits whose month is unknown.
-- commits: The commits that they authored, each counted once.
-- agent_commits: The commits that an AI agent authored under their direction.
-- Other columns: dim_organization
with people as (
    select contributor_id, name, source, commits, organization_id, is_bot
    from dim_contributor
    where not is_bot
),

from_git as (
    select
        contributor_id,
        month,
        own.organization_id,
        sum(own.commits) as commits,
        sum(agent_commits) as agent_commits
    from fact_work as own
    inner join people using (contributor_id)
    where source = 'git' and is_counted and own.commits + agent_commits > 0
    group by contributor_id, month, own.organization_id
),

from_pages as (
    select contributor_id, month, months.organization_id, months.commits, 0 as agent_commits
    from fact_contributor_month as months
    inner join people using (contributor_id)
    where source = 'page'
),

cut_off as (
    select
        contributor_id,
        null::date as month,
        people.organization_id,
        people.commits - coalesce(sum(from_pages.commits), 0) as commits,
        0 as agent_commits
    from people
    left join from_pages using (contributor_id)
    where source = 'page'
    group by contributor_id, people.organization_id, people.commits
    having people.commits != coalesce(sum(from_pages.commits), 0)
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
    agent_commits::bigint as agent_commits,
    is_bot,
    is_confirmed
from counted
inner join people using (contributor_id)
left join dim_organization on counted.organization_id = dim_organization.organization_id
