-- One row per change to a file's contents, outside ignored revisions: what became of the file and
-- of the lines.
--
-- Partition: repository
select
    commit_id,
    paths.path_id,
    present.path_id as present_path_id,
    is_counted,
    surviving_lines,
    reworked_lines
from _parsed.change_outcomes
inner join _parsed.change_roles using (repo_key, sha, path)
inner join read_commits using (repo_key, sha)
inner join dim_path as paths using (repo_id, path)
inner join dim_path as present on paths.repo_id = present.repo_id and present_path = present.path
where not is_ignored_revision and coalesce(lines_added + lines_deleted > 0, old_path is null)
