-- One row per organization and person who belongs or belonged to it, without bots. NULL is everyone
-- of unknown organization, and everyone with commits for which none is known.
--
-- is_current: It is their latest organization, and they are active, or too little is known to say.
-- commits: The commits that they authored while they belonged to it.
-- agent_commits: The commits that an AI agent authored under their direction in that time.
-- last_month: The last month in which they are known to have committed for it.
-- Other columns: dim_organization
with today as (
    select contributor_id, organization, is_active is not false as is_current
    from dim_contributor
    inner join fact_person_status using (contributor_id)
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
    coalesce(bool_or(is_current), false) as is_current,
    coalesce(sum(memberships.commits), 0)::bigint as commits,
    coalesce(sum(memberships.agent_commits), 0)::bigint as agent_commits,
    case when any_value(people.last_month) is not null then max(month) end as last_month,
    people.is_bot,
    is_confirmed
from memberships
inner join dim_contributor as people using (contributor_id)
left join dim_organization using (organization)
group by organization, contributor_id, name, people.is_bot, is_confirmed
