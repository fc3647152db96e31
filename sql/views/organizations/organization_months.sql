-- One row per organization and month, without bots. NULL is everyone of unknown organization, not
-- one company. A commit counts for the organization of its time. Read commits beside known_people:
-- cut pages lose their oldest months.
--
-- people: Those who belong or belonged to the organization. It is the same in every month.
-- known_people: Those whose commits in the month are known, be they none.
-- unknown_people: Those whose captures could not have seen the month.
-- active_people: Those known to have committed for it in the month, or to have directed an agent.
-- commits: The known people's commits for it. NULL if nobody's month is known.
-- agent_commits: The commits that an AI agent authored under their direction, likewise.
-- affiliated_pct: The share of the month's known commits whose organization is known.
-- Other columns: dim_organization
with months as (
    select
        members.organization,
        members.is_confirmed,
        seen.month,
        coalesce(own.commits, case when seen.commits is not null then 0 end) as commits,
        coalesce(own.agent_commits, case when seen.commits is not null then 0 end) as agent_commits
    from organization_people as members
    inner join contributor_activity as seen using (contributor_id)
    left join affiliated_commits as own
        on
            members.contributor_id = own.contributor_id
            and seen.month = own.month
            and members.organization is not distinct from own.organization
)

select
    organization,
    month,
    count(*) as people,
    count(commits) as known_people,
    count(*) - count(commits) as unknown_people,
    count(*) filter (commits + agent_commits > 0) as active_people,
    sum(commits)::bigint as commits,
    sum(agent_commits)::bigint as agent_commits,
    is_confirmed,
    round(
        100 * sum(sum(months.commits * (organization is not null)::integer)) over same_month
        / nullif(sum(sum(months.commits)) over same_month, 0), 1
    ) as affiliated_pct
from months
group by organization, month, is_confirmed
window same_month as (partition by month)
