-- One row per organization and month, without bots. NULL is everyone of unknown organization, not
-- one company. All of a person's months count for today's organization. Read commits beside
-- known_people: cut pages lose their oldest months.
--
-- people: The organization's people. It is the same in every month.
-- known_people: Those whose commits in the month are known, be they none.
-- unknown_people: Those whose captures could not have seen the month.
-- active_people: Those known to have committed in the month.
-- commits: The known people's commits. NULL if nobody's month is known.
with counted as (
    select
        organization_id,
        month,
        count(*) as people,
        count(months.commits) as known_people,
        count(*) - count(months.commits) as unknown_people,
        count(*) filter (months.commits > 0) as active_people,
        sum(months.commits)::bigint as commits
    from contributor_activity as months
    inner join dim_contributor using (contributor_id)
    where not months.is_bot
    group by organization_id, month
)

select organization, counted.* exclude (organization_id)
from counted
left join dim_organization using (organization_id)
