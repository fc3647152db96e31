-- One row per repository, kind and skill as its commits write it.
--
-- Partition: reading
with readings as (
    select repo_id, repo_key from read_repos semi join changed_readings using (repo_id)
)

select repo_id, 'skill' as kind, skill
from _parsed.commit_skills
inner join readings using (repo_key)
union
select repo_id, 'language' as kind, unnest(languages) as skill
from _parsed.commit_sizes
inner join readings using (repo_key)
