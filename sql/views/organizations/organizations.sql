-- One row per organization, without bots. NULL is everyone of unknown organization, not one
-- company. It counts only the people in this collection, and one who moved counts in each.
--
-- people: Those in this collection who belong or belonged to it.
-- current_people: Those who belong to it now and are active.
-- people_with_all_months: Those whose whole history is known.
-- people_with_all_repos: Those whose every repository is known.
-- commits: The commits that they authored while they belonged to it.
-- agent_commits: The commits that an AI agent authored under their direction in that time.
-- median_commits: The median of their commits for it.
-- median_lines_of_code: The median of their lines of code, whenever they wrote them.
-- last_month: The last month in which one of them is known to have committed for it.
-- repos: Repositories to which they are known to have contributed for it.
-- affiliated_pct: The share of all people's commits whose organization is known. Same in every row.
-- Other columns: dim_organization
with members as (
    select
        organization,
        count(*) as people,
        count(*) filter (is_current) as current_people,
        count(*) filter (has_all_months) as people_with_all_months,
        count(*) filter (has_all_repos) as people_with_all_repos,
        sum(own.commits)::bigint as commits,
        sum(own.agent_commits)::bigint as agent_commits,
        median(own.commits) as median_commits,
        median(lines_of_code) as median_lines_of_code,
        max(own.last_month) as last_month
    from organization_people as own
    inner join dim_contributor using (contributor_id)
    group by organization
),

footprints as (
    select organization, count(*) as repos
    from organization_repos
    group by organization
)

select
    members.*,
    coalesce(repos, 0) as repos,
    company,
    is_confirmed,
    round(
        100 * sum(case when members.organization is null then 0 else commits end) over ()
        / nullif(sum(commits) over (), 0), 1
    ) as affiliated_pct
from members
left join dim_organization using (organization)
left join footprints on members.organization is not distinct from footprints.organization
