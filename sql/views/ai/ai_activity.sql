-- One row per repository, month and AI tool that commits declare. A commit that names several tools
-- counts for one, so rows add up. For a share over several months use ai_share, which lacks none.
--
-- ai_tool: The tool. "Unnamed tool" if the commit, or a version 1 profile file, does not say which.
-- commits: The commits that declare it.
-- assisted_commits: Those whose author declares its help.
-- authored_commits: Those whose author is the tool.
-- repo_commits: All the repository's non-merge commits in the month, bots' among them.
-- commits_pct: commits as a share of repo_commits. Use that leaves no trace is not seen.
with commits_by_tool as (
    select
        repo_id,
        month,
        case when ai_role is not null then coalesce(ai_tool, 'Unnamed tool') end as ai_tool,
        ai_role,
        count(*) over (partition by repo_id, month) as repo_commits
    from fact_commit
)

select
    repo_id,
    repo,
    month,
    ai_tool,
    count(*) as commits,
    count(*) filter (ai_role = 'assisted') as assisted_commits,
    count(*) filter (ai_role = 'authored') as authored_commits,
    repo_commits,
    round(100 * count(*) / repo_commits, 1) as commits_pct
from commits_by_tool
inner join dim_repo using (repo_id)
where ai_tool is not null
group by repo_id, repo, month, ai_tool, repo_commits
