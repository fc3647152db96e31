-- Notes what must outlast a repository's old reading, before the staged one replaces it.
create or replace temp table former_identities as
select *
from _kept.reading_identities
semi join _kept.reading_captures using (repo_key, identity_key)
anti join staged_reading_identities using (repo_key, identity_key)
where repo_key = getvariable('repo_key');

delete from _kept.reading_arrivals
where repo_key = getvariable('repo_key') and sha not in (select sha from staged_reading_commits);

insert into _kept.reading_arrivals
select repo_key, sha, getvariable('run_id') as run_id
from staged_reading_commits
anti join _kept.reading_arrivals using (repo_key, sha);
