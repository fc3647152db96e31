-- One row per person, repository, commit and role, from the latest reading of each repository.
-- A commit in several forks has a row in each: to count commits, count only is_counted.
select
    contributor_id,
    repo_id,
    git_commits.* replace (coalesce(kind, 'other') as kind),
    role = 'author' and row_number() over (
        partition by contributor_id, commit_key order by role asc, recency asc
    ) = 1 as is_counted
from _parsed.git_commits
inner join git_people using (capture_id)
qualify row_number() over (
    partition by contributor_id, repo_id, commit_key order by role asc, recency asc
) = 1
