-- One row per repository whose newest reading stands.
select distinct repo_key, repo_id
from git_people
where not is_from_file
