-- One row per repository with a reading. The stamp changes with the reading.
select repo_id, hash(reading) as stamp
from _kept.reading_repository as reading
inner join read_repos using (repo_key)
union all
select repo_id, bit_xor(hash(profile_commits)) as stamp from profile_commits group by repo_id
