-- One row per non-merge commit and file that it changes.
--
-- Partition: repository
select
    commit_id,
    new_paths.path_id,
    old_paths.path_id as old_path_id,
    changes.language,
    changes.role,
    lines_added,
    lines_deleted,
    is_counted,
    counted_added,
    counted_deleted
from _parsed.change_roles as changes
inner join read_commits as own using (repo_key, sha)
inner join dim_path as new_paths
    on own.repo_id = new_paths.repo_id and changes.path = new_paths.path
left join dim_path as old_paths on own.repo_id = old_paths.repo_id and old_path = old_paths.path
