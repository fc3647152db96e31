-- One row per repository with a reading. The stamp changes with the reading.
select repo_id, hash(reading_repository) as stamp
from _kept.reading_repository
inner join read_repos using (repo_key)
