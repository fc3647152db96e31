-- Brings what outlasts a reading up to date, for the repositories in `new_readings`.
delete from _kept.reading_arrivals
where
    repo_key in (select repo_key from new_readings)
    and not exists (
        select 1 from _kept.reading_commits as commits
        where commits.repo_key = reading_arrivals.repo_key and commits.sha = reading_arrivals.sha
    );

insert into _kept.reading_arrivals
select repo_key, sha, getvariable('run_id') as run_id
from _kept.reading_commits
semi join new_readings using (repo_key)
anti join _kept.reading_arrivals using (repo_key, sha);
