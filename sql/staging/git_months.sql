-- One row per person known only from git and month in which they, or an agent for them, committed.
select
    contributor_id,
    month,
    sum(commits)::integer as commits,
    sum(features)::integer as features,
    sum(agent_commits)::integer as agent_commits
from fact_work
anti join pages using (contributor_id)
where is_counted and month is not null and commits + agent_commits > 0
group by contributor_id, month
