-- One row per person and repository that only their prose names. Telling a repository from a pair
-- of words is a judgement, so treat these as leads.
--
-- Other columns: bridge_repo_mention
select contributor_id, name, repo_id, repo, is_bot
from bridge_repo_mention
inner join dim_contributor using (contributor_id)
