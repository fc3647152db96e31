-- One row per repository and person in it, without bots. A repository read from git uses git alone.
-- Pages give no commits by repository, so theirs are split into certain and unplaced.
--
-- current_organization: Their employer today. For commits by employer, use organization_repos.
-- source: git if the repository was read from git, which then counts alone; else page.
-- commits: Commits that are the repository's for certain. From git, all that they authored.
-- unplaced_commits: Commits on pages that could be this repository's or another's. Never add them
--     up across repositories.
-- first_month: The first active month in the repository.
-- last_month: The last active month in the repository.
-- active_months: Months in which the person, or an agent for them, committed to the repository.
with from_git as (
    select
        repo_id,
        contributor_id,
        'git' as source,
        sum(commits)::bigint as commits,
        0 as unplaced_commits,
        min(month) as first_month,
        max(month) as last_month,
        count(distinct month)::integer as active_months,
        sum(agent_commits)::bigint as agent_commits
    from fact_work
    where commits + agent_commits > 0
    group by repo_id, contributor_id
),

cards as (
    select bridge_contributor_repo.*
    from bridge_contributor_repo
    inner join dim_repo using (repo_id)
    where not is_read_from_git
),

-- A card that only an older capture shows can have more months by now than its dates say.
outdated as (
    select distinct contributor_id
    from bridge_contributor_capture as older
    inner join dim_contributor as people using (contributor_id)
    where older.source = 'page' and not people.has_all_repos and older.commits < people.commits
),

shown as (
    select contributor_id, sum(commits) as commits
    from fact_contributor_month
    group by contributor_id
),

in_cards as (
    select
        cards.repo_id,
        cards.contributor_id,
        sum(commits) filter (months.repo_id = cards.repo_id) as certain,
        sum(commits) filter (months.repo_id is null) as unplaced
    from cards
    inner join fact_repo_month as months on cards.contributor_id = months.contributor_id
    where
        coalesce(month between first_month and last_month, true)
        or cards.contributor_id in (select contributor_id from outdated)
    group by cards.repo_id, cards.contributor_id
),

from_pages as (
    select
        repo_id,
        contributor_id,
        'page' as source,
        coalesce(certain, 0)::bigint as commits,
        -- The commits of months that were cut off could belong to any of the person's cards.
        (coalesce(unplaced, 0) + greatest(people.commits - coalesce(shown.commits, 0), 0))::bigint
            as unplaced_commits,
        cards.first_month,
        cards.last_month,
        cards.active_months
    from cards
    inner join dim_contributor as people using (contributor_id)
    left join shown using (contributor_id)
    left join in_cards using (repo_id, contributor_id)
),

contributions as (
    select * from from_git
    union all by name
    select * from from_pages
)

select
    repo_id,
    repo,
    contributor_id,
    name,
    organization as current_organization,
    contributions.* exclude (repo_id, contributor_id),
    contributions.commits + coalesce(contributions.agent_commits, 0) as credited_commits,
    is_bot
from contributions
inner join dim_repo using (repo_id)
inner join dim_contributor using (contributor_id)
left join dim_organization using (organization_id)
where not is_bot
