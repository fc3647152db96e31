-- One row per person and item of their profile's own two lists, which stop at their caps.
select distinct contributor_id, skill_id
from listed_skills
inner join dim_skill using (kind, skill)
where repo_id is null
