-- One row per person, month and repository. repo is NULL for commits that cannot be placed, so it
-- adds up to commits_per_month. A commit in several forks is placed in one of them.
--
-- repo: The repository, as owner/name. NULL for commits that cannot be placed.
-- Other columns: fact_repo_month
select contributor_id, name, month, repo_id, repo, months.commits, is_bot
from fact_repo_month as months
inner join dim_contributor using (contributor_id)
left join dim_repo using (repo_id)
