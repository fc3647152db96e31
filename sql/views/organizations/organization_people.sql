-- One row per organization and person who belongs or belonged to it, without bots. NULL is everyone
-- of unknown organization, and everyone with commits for which none is known.
--
-- is_current: It was their organization when they were last active.
-- commits: The commits that they authored while they belonged to it.
-- agent_commits: The commits that an AI agent authored under their direction in that time.
-- last_month: The last month in which they are known to have committed for it.
with today as (
    select contributor_id, organization, true as is_current
    from dim_contributor
    left join dim_organization using (organization_id)
    where not is_bot
),

memberships as (
    select * from today
    union all by name
    select contributor_id, organization from affiliations where organization is not null
    union all by name
    select contributor_id, organization, month, commits, agent_commits from affiliated_commits
)

select
    organization,
    contributor_id,
    name,
    count(is_current) > 0 as is_current,
    coalesce(sum(memberships.commits), 0)::bigint as commits,
    coalesce(sum(memberships.agent_commits), 0)::bigint as agent_commits,
    case when any_value(people.last_month) is not null then max(month) end as last_month,
    people.is_bot
from memberships
inner join dim_contributor as people using (contributor_id)
group by organization, contributor_id, name, people.is_bot
