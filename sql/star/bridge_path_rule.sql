-- One row per file at the head and pattern that gives it an owner.
--
-- Partition: repository
select distinct path_id, rule_id
from _parsed.owned_files
inner join read_repos using (repo_key)
semi join changed_repos using (repo_id)
inner join dim_path using (repo_id, path)
inner join fact_declared_owner using (repo_id, source, line)
