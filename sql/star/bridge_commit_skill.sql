-- One row per commit and skill or language that it gives evidence of.
--
-- Partition: repository
select commit_id, skill_id, max(weight) as weight
from shown_skills
inner join shown_spellings using (kind, skill)
group by commit_id, skill_id
