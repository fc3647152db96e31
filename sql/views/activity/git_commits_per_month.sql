-- One row per person, month and repository read from git, also for people who have a page.
-- A commit in several forks counts in each: for a person's own totals use commits_per_month.
--
-- Other columns: fact_work
select
    contributor_id,
    name,
    month,
    repo_id,
    repo,
    sum(own.commits)::bigint as commits,
    sum(own.features)::bigint as features,
    sum(fixes)::bigint as fixes,
    sum(own.lines_added)::bigint as lines_added,
    sum(own.lines_deleted)::bigint as lines_deleted,
    sum(own.ai_assisted_commits)::bigint as ai_assisted_commits,
    sum(own.coauthored_commits)::bigint as coauthored_commits,
    sum(own.agent_commits)::bigint as agent_commits,
    is_bot
from fact_work as own
inner join dim_contributor using (contributor_id)
inner join dim_repo using (repo_id)
where own.commits + own.agent_commits + own.coauthored_commits > 0
group by contributor_id, name, month, repo_id, repo, is_bot
