-- One row per person, month and repository read from git, also for people who have a page.
-- A commit in several forks counts in each: for a person's own totals use commits_per_month.
--
-- commits: Non-merge commits that the person wrote.
-- features: Those that add a feature. It counts commits; pages count pieces of work.
-- fixes: Those that fix a bug. It counts commits; pages count pieces of work.
-- ai_assisted_commits: Those that declare an AI tool.
-- coauthored_commits: Others' commits in git that credit the person. Not part of commits.
-- Other columns: fact_git_commit, fact_contributor_month
with credits as (
    select contributor_id, repo_id, month, role, kind, lines_added, lines_deleted, is_ai_assisted
    from fact_git_commit
    union all by name
    select credited_id as contributor_id, repo_id, month, 'director' as role
    from fact_commit
    where credited_id is distinct from contributor_id
)

select
    contributor_id,
    name,
    month,
    repo_id,
    repo,
    count(*) filter (role = 'author') as commits,
    count(*) filter (role = 'author' and kind = 'feature') as features,
    count(*) filter (role = 'author' and kind = 'fix') as fixes,
    sum(credits.lines_added) filter (role = 'author')::bigint as lines_added,
    sum(credits.lines_deleted) filter (role = 'author')::bigint as lines_deleted,
    count(*) filter (role = 'author' and is_ai_assisted) as ai_assisted_commits,
    count(*) filter (role = 'coauthor') as coauthored_commits,
    count(*) filter (role = 'director') as agent_commits
from credits
inner join dim_contributor using (contributor_id)
inner join dim_repo using (repo_id)
group by contributor_id, name, month, repo_id, repo
