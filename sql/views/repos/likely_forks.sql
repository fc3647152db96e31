-- One row per pair of repositories that look like copies of one project, in which one change can
-- count twice. Commits in common are proof; a like name is only a lead.
--
-- other_repo_id: The other repository.
-- other_repo: Its name, which sorts after repo. Either can be the original.
-- reason: commits, if git shows a common history. name, if the names are alike and they share a
--     person or one is named after its owner.
-- shared_commits: Commits that both hold. NULL unless that is the reason.
-- shared_people: People who have contributed to both.
with named as (
    select
        repo_id,
        lower(owner) as owner,
        regexp_replace(lower(repo_name), '[-_.](upstream|downstream|fork|mirror)$', '') as project
    from dim_repo
),

cards as materialized (
    select contributor_id, repo_id, project
    from bridge_contributor_repo
    inner join named using (repo_id)
    inner join dim_contributor using (contributor_id)
    where not is_bot
),

telling as (
    select *
    from named
    -- Unrelated owners give these names to unrelated repositories.
    where project not in (
        '.github', 'api', 'app', 'backend', 'blog', 'charts', 'cli', 'client', 'common',
        'community', 'config', 'core', 'demo', 'docs', 'documentation', 'dotfiles', 'examples',
        'frontend', 'helm-charts', 'homebrew-tap', 'infra', 'infrastructure', 'platform',
        'samples', 'scripts', 'sdk', 'server', 'tools', 'ui', 'utils', 'web', 'website'
    )
),

-- A repository that is named after its owner is the home of the project of that name.
with_a_home as (
    select home.repo_id as home_id, other.repo_id as namesake_id
    from telling as home
    inner join telling as other using (project)
    where home.owner = project
),

by_name as (
    select own.repo_id, other.repo_id as other_repo_id
    from cards as own
    inner join cards as other using (contributor_id, project)
    where project in (select project from telling)
    union
    select home_id as repo_id, namesake_id as other_repo_id from with_a_home
    union
    select namesake_id as repo_id, home_id as other_repo_id from with_a_home
),

copied as (
    select original_id from fact_commit where not is_counted
),

commits as materialized (
    select repo_id, original_id
    from fact_commit
    where original_id in (select original_id from copied)
),

by_commits as (
    select own.repo_id, other.repo_id as other_repo_id, count(*) as shared_commits
    from commits as own
    inner join commits as other using (original_id)
    where own.repo_id != other.repo_id
    group by all
),

pairs as (
    select
        repo_id,
        own.repo,
        other_repo_id,
        other.repo as other_repo,
        case when shared_commits is null then 'name' else 'commits' end as reason,
        shared_commits
    from by_name
    full join by_commits using (repo_id, other_repo_id)
    inner join dim_repo as own using (repo_id)
    inner join dim_repo as other on other_repo_id = other.repo_id
    where
        lower(own.repo) < lower(other.repo)
        -- Where git has read both, it has the last word.
        and (shared_commits is not null or not (
            own.is_read_from_git and not own.is_partly_read
            and other.is_read_from_git and not other.is_partly_read
        ))
),

in_both as (
    select pairs.repo_id, other_repo_id, count(*) as shared_people
    from pairs
    inner join cards as own on pairs.repo_id = own.repo_id
    inner join cards as other
        on pairs.other_repo_id = other.repo_id and own.contributor_id = other.contributor_id
    group by all
)

select pairs.*, coalesce(shared_people, 0) as shared_people
from pairs
left join in_both using (repo_id, other_repo_id)
