-- One row per repository and month in which a person's pull request was opened or ended. The waits
-- for a first answer are of those that were opened, and the rest of those that ended. The view
-- review_flow_by_group has the same by size, by team, for newcomers and by AI use.
--
-- Other columns: review_flow_by_group
select
    repo_id,
    repo,
    (group_name || '-01')::date as month,
    own.* exclude (repo_id, repo, period, grouped_by, group_name)
from review_flow_by_group as own
where grouped_by = 'month'
