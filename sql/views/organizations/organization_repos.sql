-- One row per organization and repository, without bots. NULL is everyone of unknown organization,
-- not one company. A commit counts for the organization of its time. Cut pages lose their cards, so
-- their people are missing here.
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
-- affiliated_pct: The share of the repository's commits whose organization is known.
-- Other columns: dim_organization
with from_git as (
    select
        repo_id,
        contributor_id,
        own.organization_id,
        'git' as source,
        own.commits,
        own.agent_commits,
        inferred_commits,
        0 as unplaced_commits,
        month as first_month,
        month as last_month
    from fact_work as own
    inner join dim_contributor using (contributor_id)
    where not is_bot and own.commits + own.agent_commits > 0
),

cards as materialized (
    select * from repo_contributions where source = 'page'
),

certain as (
    select repo_id, contributor_id, organization_id, source, placed.commits, month
    from cards
    inner join fact_repo_month as placed using (repo_id, contributor_id)
    inner join fact_contributor_month using (contributor_id, month)
),

-- What cannot be dated counts for the employer of the card's last month.
uncertain as (
    select
        repo_id,
        cards.contributor_id,
        case when month is null then people.organization_id else months.organization_id end
            as organization_id,
        cards.source,
        unplaced_commits,
        cards.first_month,
        cards.last_month
    from cards
    inner join dim_contributor as people on cards.contributor_id = people.contributor_id
    left join fact_contributor_month as months
        on cards.contributor_id = months.contributor_id and cards.last_month = month
),

contributions as materialized (
    select * from from_git
    union all by name
    select * exclude (month), month as first_month, month as last_month from certain
    union all by name
    select * from uncertain
),

sizes as (
    select
        repo_id,
        count(distinct contributor_id) as repo_people,
        round(
            100 * sum(case when organization_id is null then 0 else commits end)
            / nullif(sum(commits), 0), 1
        ) as affiliated_pct
    from contributions
    group by repo_id
)

select
    organization,
    repo_id,
    repo,
    source,
    count(distinct contributor_id) as people,
    round(100 * people / repo_people, 1) as people_pct,
    coalesce(sum(commits), 0)::bigint as commits,
    sum(agent_commits)::bigint as agent_commits,
    sum(inferred_commits)::bigint as inferred_commits,
    coalesce(sum(unplaced_commits), 0)::bigint as unplaced_commits,
    min(first_month) as first_month,
    max(last_month) as last_month,
    is_confirmed,
    affiliated_pct
from contributions
inner join sizes using (repo_id)
inner join dim_repo using (repo_id)
left join dim_organization using (organization_id)
group by organization, repo_id, repo, source, repo_people, is_confirmed, affiliated_pct
