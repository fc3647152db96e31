-- Replaces what is known of each file that was read.
create temp table read_files as
select staged.*, captures.capture_id
from listed_files as staged
left join _kept.captures as captures using (content_hash);

delete from _kept.files
where container in (select container from read_files) or path in (select path from read_files);

insert into _kept.files
select distinct on (path)
    path, container, stamp, capture_id, problem, note, layout, false as is_forgotten
from read_files
order by path, container;

insert into _kept.sightings
select capture_id, url, captured_at, repo_commits
from read_files
where capture_id is not null and (url is not null or captured_at is not null)
except
select capture_id, url, captured_at, repo_commits
from _kept.sightings;
