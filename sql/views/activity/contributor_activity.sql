-- One row per person and month of the collection, bots included. commits is 0 for a month that the
-- captures show to be quiet, and NULL for one that they could not have seen.
--
-- commits: The month's commits: 0 if it was quiet, NULL if no capture could have seen it.
-- features: The month's features, likewise. Git counts commits; pages, pieces of work.
-- is_bot: The name or address looks like an automated account's.
-- is_active: The person, or an agent for them, committed. NULL if no capture could have seen it.
-- Other columns: fact_contributor_month
with seen as (
    select
        contributor_id,
        month,
        0 as commits,
        0 as features
    from seen_spans
    inner join dim_month on month between first_month and last_month
)

select
    contributor_id,
    name,
    month,
    case when active.month is null then seen.commits else active.commits end as commits,
    case when active.month is null then seen.features else active.features end as features,
    is_bot,
    case
        when active.month is not null then active.agent_commits
        when source = 'git' and dim_contributor.agent_commits is not null then seen.commits
    end as agent_commits,
    case when active.month is not null then true when seen.month is not null then false end
        as is_active
from dim_contributor
cross join dim_month
left join fact_contributor_month as active using (contributor_id, month)
left join seen using (contributor_id, month)
