-- One row per organization and repository, without bots. NULL is everyone of unknown organization,
-- not one company. Cut pages lose their cards, so their people are missing here.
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
