-- One row per person, repository and skill or language that their commits show, bots included.
-- Unlike the other views of skills it has the weaker ones too: filter on is_listed for a profile.
--
-- Other columns: fact_contributor_skill
select
    contributor_id,
    name,
    repo_id,
    repo,
    canonical_skill,
    own.* exclude (contributor_id, repo_id, skill_id),
    is_bot
from fact_contributor_skill as own
inner join dim_contributor using (contributor_id)
inner join dim_repo using (repo_id)
inner join dim_skill using (skill_id)
