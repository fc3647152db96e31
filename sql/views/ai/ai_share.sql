-- One row per repository and month with commits: how many declare an AI tool. Use that leaves no
-- trace is not seen, so the share is a lower bound.
--
-- commits: The month's non-merge commits, bots' among them.
-- ai_commits: Those that declare an AI tool.
-- assisted_commits: Those whose author declares a tool's help.
-- authored_commits: Those whose author is a tool.
-- ai_pct: ai_commits as a share of commits.
select
    repo_id,
    repo,
    month,
    count(*) as commits,
    count(ai_role) as ai_commits,
    count(*) filter (ai_role = 'assisted') as assisted_commits,
    count(*) filter (ai_role = 'authored') as authored_commits,
    round(100 * count(ai_role) / count(*), 1) as ai_pct
from fact_commit
inner join dim_repo using (repo_id)
group by repo_id, repo, month
