-- One row per non-merge commit and file that it changes.
--
-- old_path: The path before a rename. NULL if there was none.
-- Other columns: fact_file_change, dim_path, fact_commit
select
    own.repo_id,
    repo,
    sha,
    paths.path,
    old_paths.path as old_path,
    paths.folder,
    changes.language,
    changes.role,
    changes.lines_added,
    changes.lines_deleted,
    changes.is_counted,
    counted_added,
    counted_deleted,
    commit_id
from fact_file_change as changes
inner join fact_commit as own using (commit_id)
inner join dim_repo on own.repo_id = dim_repo.repo_id
inner join dim_path as paths on changes.path_id = paths.path_id
left join dim_path as old_paths on changes.old_path_id = old_paths.path_id
