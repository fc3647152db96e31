-- One row per file at the head and author of lines in it, as git blame gives them. Lines that a
-- shallow, partial or ranged reading cannot trace have no row.
--
-- contributor_id: The author. NULL if they were forgotten, or are known only from merges.
-- lines: The file's present lines that they wrote.
-- Other columns: dim_path
select repo_id, repo, path, role, contributor_id, name, sum(lines)::bigint as lines, is_bot
from fact_file_lines
inner join dim_path using (path_id)
inner join dim_repo using (repo_id)
left join dim_contributor using (contributor_id)
group by all
