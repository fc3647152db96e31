-- One row per path that a file has had in a repository.
with at_head as (
    select repo_key, path, language, role from _parsed.file_roles
),

changed as (
    select repo_key, path, mode(language order by language) as language, min(role) as role
    from _parsed.change_roles
    group by repo_key, path
),

paths as (
    select repo_key, path from at_head
    union
    select repo_key, path from changed
    union
    select repo_key, old_path from _parsed.change_roles where old_path is not null
)

select
    (md5_number_lower(repo_id || ' ' || path) >> 1)::bigint as path_id,
    repo_id,
    path,
    regexp_extract(path, '(?s)^(.*)/', 1) as folder,
    coalesce(at_head.language, changed.language) as language,
    coalesce(at_head.role, changed.role) as role,
    at_head.role is not null as is_at_head
from paths
inner join read_repos using (repo_key)
left join at_head using (repo_key, path)
left join changed using (repo_key, path)
