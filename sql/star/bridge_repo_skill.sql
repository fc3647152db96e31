-- One row per person, repository and item of its lists.
select distinct contributor_id, repo_id, skill_id
from listed_skills
inner join dim_skill using (kind, skill)
where repo_id is not null
