-- One row per organization and repository, without bots. NULL is everyone of unknown organization,
-- not one company. Cut pages lose their cards, so their people are missing here.
--
-- source: git if the repository was read from git, which then counts alone; else page.
-- people: The organization's people in the repository.
-- people_pct: Their share of the repository's people.
-- commits: Commits that are the repository's for certain. From git, all of them.
-- unplaced_commits: Commits on pages that could be this repository's or another's. Never add them
--     up across repositories.
-- first_month: The first active month in the repository.
-- last_month: The last active month in the repository.
select
    organization,
    repo_id,
    repo,
    source,
    count(*) as people,
    round(100 * count(*) / sum(count(*)) over (partition by repo_id), 1) as people_pct,
    sum(commits)::bigint as commits,
    sum(unplaced_commits)::bigint as unplaced_commits,
    min(first_month) as first_month,
    max(last_month) as last_month
from repo_contributions
group by organization, repo_id, repo, source
