-- One row per organization, without bots. NULL is everyone of unknown organization, not one
-- company. It counts only the people in this collection.
--
-- people: Its people in this collection.
-- people_with_all_months: Those whose whole history is known.
-- people_with_all_repos: Those whose every repository is known.
-- commits: Their commits in all, whenever they made them.
-- median_commits: The median of their commits.
-- median_lines_of_code: The median of their lines of code.
-- last_month: The last month in which one of them is known to have committed.
-- repos: Repositories to which they are known to have contributed.
with members as (
    select
        organization,
        count(*) as people,
        count(*) filter (has_all_months) as people_with_all_months,
        count(*) filter (has_all_repos) as people_with_all_repos,
        sum(commits)::bigint as commits,
        median(commits) as median_commits,
        median(lines_of_code) as median_lines_of_code,
        max(last_month) as last_month
    from dim_contributor
    left join dim_organization using (organization_id)
    where not is_bot
    group by organization
),

footprints as (
    select organization, count(*) as repos
    from organization_repos
    group by organization
)

select members.*, coalesce(repos, 0) as repos
from members
left join footprints on members.organization is not distinct from footprints.organization
