-- One row per organization and repository, without bots. NULL is everyone of unknown organization,
-- not one company. From git, a commit counts for the organization of its time. Cut pages lose their
-- cards, so their people are missing here.
--
-- source: git if the repository was read from git, which then counts alone; else page.
-- people: The organization's people in the repository.
-- people_pct: Their share of the repository's people. One who moved counts in each organization.
-- commits: Commits that are the repository's for certain. From git, all that its people authored.
-- agent_commits: The commits that an AI agent authored under their direction. NULL from pages.
-- inferred_commits: Those of both kinds whose organization is inferred. NULL from pages.
-- unplaced_commits: Commits on pages that could be this repository's or another's. Never add them
--     up across repositories.
-- first_month: The first active month in the repository.
-- last_month: The last active month in the repository.
with from_git as (
    select
        organization,
        repo_id,
        credited_id as contributor_id,
        'git' as source,
        count(*) filter (own.contributor_id = credited_id) as commits,
        count(*) filter (own.contributor_id is distinct from credited_id) as agent_commits,
        count(*) filter (is_organization_inferred) as inferred_commits,
        0 as unplaced_commits,
        min(month) as first_month,
        max(month) as last_month
    from fact_commit as own
    inner join dim_contributor as people on credited_id = people.contributor_id
    left join dim_organization on own.organization_id = dim_organization.organization_id
    where not is_bot
    group by organization, repo_id, credited_id
),

contributions as materialized (
    select * from from_git
    union all by name
    select
        organization,
        repo_id,
        contributor_id,
        source,
        commits,
        unplaced_commits,
        first_month,
        last_month
    from repo_contributions
    where source = 'page'
),

sizes as (
    select repo_id, count(distinct contributor_id) as repo_people
    from contributions
    group by repo_id
)

select
    organization,
    repo_id,
    repo,
    source,
    count(*) as people,
    round(100 * count(*) / repo_people, 1) as people_pct,
    sum(commits)::bigint as commits,
    sum(agent_commits)::bigint as agent_commits,
    sum(inferred_commits)::bigint as inferred_commits,
    sum(unplaced_commits)::bigint as unplaced_commits,
    min(first_month) as first_month,
    max(last_month) as last_month
from contributions
inner join sizes using (repo_id)
inner join dim_repo using (repo_id)
group by organization, repo_id, repo, source, repo_people
