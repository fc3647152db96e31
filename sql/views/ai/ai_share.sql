-- One row per repository and month with commits: how much of people's work declares an AI tool. Use
-- that leaves no trace is not seen, so the share is a lower bound.
--
-- commits: The month's credited commits: people's own, and those of agents that they directed.
-- ai_commits: Those that declare an AI tool.
-- assisted_commits: Those whose author declares a tool's help.
-- authored_commits: Those whose author is a tool.
-- ai_pct: ai_commits as a share of commits. NULL if only bots committed.
-- automated_commits: Commits of bots, and of agents that nobody is known to have directed. They are
--     in neither part of the share.
select
    repo_id,
    repo,
    month,
    count(*) filter (not is_automated) as commits,
    count(ai_role) filter (not is_automated) as ai_commits,
    count(*) filter (not is_automated and ai_role = 'assisted') as assisted_commits,
    count(*) filter (not is_automated and ai_role = 'authored') as authored_commits,
    round(100 * ai_commits / nullif(commits, 0), 1) as ai_pct,
    count(*) filter (is_automated) as automated_commits
from fact_commit
inner join dim_repo using (repo_id)
group by repo_id, repo, month
