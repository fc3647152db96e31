-- One row per repository whose newest reading stands. One without details has no hashes or files,
-- and each of its days stands for a month.
select repo_key, repo_id, has_details
from standing_repos
where source = 'git'
