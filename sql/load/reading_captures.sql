-- Gives the people of the repositories in `derived_repos` the rows that a version 1 profile has.
create or replace temp table credits as
select repo_key, sha, identity_key, role
from _parsed.commit_roles
semi join derived_repos using (repo_key)
left join _parsed.tool_identities using (repo_key, identity_key)
-- Scripts commit under names of their own, so that alone makes no person. Nor does naming a tool.
where
    role = 'author'
    or (role != 'committer' and merge_sha is distinct from sha and ai_tool is null);

create or replace temp table new_reading_captures as
with people as (
    select repo_key, identity_key, min(position) as first_position
    from credits
    inner join _kept.reading_commits using (repo_key, sha)
    anti join _kept.reading_captures using (repo_key, identity_key)
    group by repo_key, identity_key
)

select
    getvariable('last_capture_id')
    + row_number() over (order by repo_key, first_position, identity_key) as capture_id,
    getvariable('run_id') as run_id,
    repo_key,
    identity_key
from people;

insert into _kept.reading_captures by name select * from new_reading_captures;

create or replace temp table derived_captures as
select * from _kept.reading_captures semi join derived_repos using (repo_key);

delete from _parsed.git_profiles
where capture_id in (select capture_id from derived_captures);

delete from _parsed.git_commits
where capture_id in (select capture_id from derived_captures);

insert into _parsed.git_profiles by name
select
    capture_id,
    traits.name,
    traits.name_key,
    organization,
    traits.is_bot,
    repo,
    repo_key,
    address_keys,
    is_shallow,
    since,
    until
from derived_captures
inner join _kept.reading_repository using (repo_key)
inner join _kept.reading_identities using (repo_key, identity_key)
inner join _parsed.identity_traits as traits using (repo_key, identity_key)
left join _parsed.identity_organizations using (repo_key, identity_key);

insert into _parsed.git_commits by name
with skills as (
    select repo_key, sha, list(skill order by skill) as skills
    from _parsed.commit_skills
    semi join derived_repos using (repo_key)
    group by repo_key, sha
)

select
    capture_id,
    commit_key,
    role,
    date_trunc('month', day)::date as month,
    kind,
    sizes.lines_added,
    sizes.lines_deleted,
    ai_tool is not null as is_ai_assisted,
    coalesce(sizes.languages, []) as languages,
    coalesce(skills, []) as skills,
    subject
from credits
inner join derived_captures using (repo_key, identity_key)
inner join _kept.reading_commits using (repo_key, sha)
inner join _parsed.commit_kinds using (repo_key, sha)
left join _parsed.commit_sizes as sizes using (repo_key, sha)
left join _parsed.commit_ai using (repo_key, sha)
left join skills using (repo_key, sha)
where role in ('author', 'coauthor');

-- A capture that the newest reading no longer credits keeps the time of the last one that did.
delete from _kept.sightings
where capture_id in (
    select capture_id from derived_captures semi join credits using (repo_key, identity_key)
);

insert into _kept.sightings by name
with sizes as (
    select repo_key, count(*) as repo_commits
    from _kept.reading_commits
    where not is_merge
    group by repo_key
)

select capture_id, read_at as captured_at, repo_commits
from derived_captures
semi join credits using (repo_key, identity_key)
inner join _kept.reading_repository using (repo_key)
inner join sizes using (repo_key);
