-- One row per repository with a reading. The stamp changes with the reading.
select repo_id, hash(reading) as stamp
from _kept.reading_repository as reading
inner join read_repos using (repo_key)
