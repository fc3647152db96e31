-- One row per repository, commit and person known only from version 1 profile files.
select
    (md5_number_lower(repo_id || ' ' || commit_key) >> 1)::bigint as commit_id,
    contributor_id,
    repo_id,
    git_commits.* replace (coalesce(kind, 'other') as kind)
from _parsed.git_commits
inner join git_people using (capture_id)
anti join read_repos using (repo_id)
qualify row_number() over (
    partition by contributor_id, repo_id, commit_key order by role asc, recency asc
) = 1
