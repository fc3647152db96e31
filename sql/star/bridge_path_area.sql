-- One row per path and folder above it, at any depth, that still holds a file.
--
-- Partition: repository
with split as (
    select path_id, repo_id, is_at_head, string_split(path, '/') as parts
    from dim_path
    semi join changed_repos using (repo_id)
),

above as (
    select
        path_id,
        repo_id,
        is_at_head,
        unnest(list_transform(
            range(len(parts)), lambda depth: coalesce(array_to_string(parts[:depth], '/'), '')
        )) as area
    from split
)

select path_id, area
from above
qualify bool_or(is_at_head) over (partition by repo_id, area)
