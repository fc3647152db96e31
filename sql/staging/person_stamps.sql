-- One row per person with a part in a commit. The stamp changes with anything that a model with the
-- partition `person` reads.
select contributor_id, sum(hash(stamp, repo, is_partly_read, skills)) as stamp
from work_stamps
inner join dim_repo using (repo_id)
left join work_skills using (contributor_id)
group by contributor_id
