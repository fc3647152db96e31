-- One row per path that a file has had in a repository.
--
-- Partition: repository
with repos as (
    select repo_id, repo_key from read_repos semi join changed_repos using (repo_id)
),

at_head as (
    select repo_id, path, language, role from _parsed.file_roles inner join repos using (repo_key)
),

changes as (
    select repo_id, path, old_path, language, role
    from _parsed.change_roles
    inner join repos using (repo_key)
),

changed as (
    select repo_id, path, mode(language order by language) as language, min(role) as role
    from changes
    group by repo_id, path
),

paths as (
    select repo_id, path from at_head
    union
    select repo_id, path from changed
    union
    select repo_id, old_path from changes where old_path is not null
    union
    select repo_id, present_path from _parsed.change_outcomes inner join repos using (repo_key)
)

select
    id_in(repo_id, path) as path_id,
    repo_id,
    path,
    regexp_extract(path, '(?s)^(.*)/', 1) as folder,
    coalesce(at_head.language, changed.language) as language,
    coalesce(at_head.role, changed.role) as role,
    at_head.role is not null as is_at_head
from paths
left join at_head using (repo_id, path)
left join changed using (repo_id, path)
