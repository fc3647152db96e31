-- One row per repository, commit and person known only from version 1 profile files.
select
    (md5_number_lower(repo_id || ' ' || commit_key) >> 1)::bigint as commit_id,
    fact_git_commit.*
from fact_git_commit
anti join read_repos using (repo_id)
