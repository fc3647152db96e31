-- One row per repository, month and AI tool that commits declare. A commit that names several tools
-- counts for one, so rows add up. For a share over several months use ai_share, which lacks none.
--
-- ai_tool: The tool. "Unnamed tool" if the commit, or a version 1 profile file, does not say which.
-- commits: The commits credited to people that declare it.
-- assisted_commits: Those whose author declares its help.
-- authored_commits: Those whose author is the tool.
-- repo_commits: All the commits credited to people in the repository and month.
-- commits_pct: commits as a share of repo_commits. Use that leaves no trace is not seen.
-- automated_commits: Commits that declare it and are credited to no person. They are in no share.
with by_tool as (
    select
        repo_id,
        month,
        coalesce(ai_tool, 'Unnamed tool') as ai_tool,
        count(*) filter (not is_automated) as commits,
        count(*) filter (not is_automated and ai_role = 'assisted') as assisted_commits,
        count(*) filter (not is_automated and ai_role = 'authored') as authored_commits,
        count(*) filter (is_automated) as automated_commits
    from fact_commit
    where ai_role is not null
    group by all
)

select
    by_tool.repo_id,
    repo,
    by_tool.month,
    ai_tool,
    by_tool.commits,
    by_tool.assisted_commits,
    by_tool.authored_commits,
    ai_share.commits as repo_commits,
    round(100 * by_tool.commits / nullif(ai_share.commits, 0), 1) as commits_pct,
    by_tool.automated_commits
from by_tool
inner join ai_share
    on by_tool.repo_id = ai_share.repo_id and by_tool.month is not distinct from ai_share.month
