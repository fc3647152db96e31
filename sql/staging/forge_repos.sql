-- One row per repository whose pull requests and issues have been read.
select repo_key, repo_id, default_branch, own.read_at, is_complete, digest
from _kept.forge_repository as own
inner join standing_repos using (repo_key)
where source = 'forge'
qualify row_number() over (partition by repo_id order by own.read_at desc) = 1
