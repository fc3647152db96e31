-- One row per person and month of the collection, bots included. commits is 0 for a month that the
-- captures show to be quiet, and NULL for one that they could not have seen.
--
-- commits: The month's commits: 0 if it was quiet, NULL if no capture could have seen it.
-- features: The month's features, likewise. Git counts commits; pages, pieces of work.
-- is_bot: The name or address looks like an automated account's.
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
    is_bot
from dim_contributor
cross join dim_month
left join fact_contributor_month as active using (contributor_id, month)
left join seen using (contributor_id, month)
