-- One row per person, repository, kind and skill. A card stops at 6 skills and 8 languages.
--
-- Other columns: dim_skill
select contributor_id, name, repo_id, repo, kind, skill, canonical_skill, is_bot
from bridge_repo_skill
inner join dim_contributor using (contributor_id)
inner join dim_repo using (repo_id)
inner join dim_skill using (skill_id)
