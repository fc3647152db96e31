-- Clears the passwords and signed queries that format 1 stored, by the rules of secrets.py.
create temp macro without_login(address) as
regexp_replace(address, '(?i)(https?://)[^\s/?#]*@|(://)[^\s/:?#]*:[^\s/]*@', '\1\2', 'g');

create temp macro without_secrets(message) as
regexp_replace(without_login(message), '(?i)(https?://[^\s?#]*)\?\S*', '\1', 'g');

create temp table cleared_files as
select
    * replace (
        without_secrets(container) || path[length(container) + 1:] as path,
        without_secrets(container) as container,
        without_secrets(problem) as problem
    )
from _kept.files
where container != without_secrets(container) and starts_with(path, container);

delete from _kept.files
where container != without_secrets(container) and starts_with(path, container);

-- What is left of such a container is the hashed paths of forgotten people.
update _kept.files set container = without_secrets(container)
where container != without_secrets(container);

insert into _kept.files
select distinct on (path) *
from cleared_files
anti join _kept.files using (path)
order by path asc, capture_id desc;

create temp table cleared_sightings as
with parts as (
    select
        *,
        split_part(without_login(url), '?', 1) as place,
        string_split(regexp_extract(url, '\?(.*)', 1), '&') as parameters
    from _kept.sightings
)

select distinct
    capture_id,
    rtrim(place || '?' || array_to_string(list_filter(parameters, lambda part: not regexp_matches(
        part,
        '(?i)^(x-amz-[^=]*|x-goog-[^=]*|[^=]*(signature|token|secret|password|api[-_]?key|accessid'
        || '|accesskeyid)|sig|hmac|jwt|auth|authorization|passwd|pwd|expires|policy|key-pair-id'
        || '|s(e|p|r|s|t|v|ip|pr|rt|k[estv]|koid|ktid))='
    )), '&'), '?/') as url,
    captured_at,
    repo_commits
from parts;

delete from _kept.sightings;
insert into _kept.sightings select * from cleared_sightings;
