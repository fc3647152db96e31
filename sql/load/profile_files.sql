-- One row per version 1 profile, in `profiles`. Those of a repository are `changed_profiles` if any
-- of them has come, gone or been read again since they were last made into a reading.
create or replace temp table profiles as
with sighted as (
    select
        repo_key,
        capture_id,
        max(captured_at) as read_at,
        arg_max_null(repo_commits, captured_at) as repo_commits
    from _parsed.profile_files
    inner join _kept.sightings using (capture_id)
    group by repo_key, capture_id
),

erased as (
    select repo_key, max(read_at) as erased_at from _kept.erased_readings group by repo_key
)

select
    sighted.*,
    greatest(max(read_at) over same_repo, erased_at) as newest_at,
    concat_ws(' ', newest_at, sum(md5_number_lower(sighted::varchar)) over same_repo) as digest
from sighted
left join erased using (repo_key)
window same_repo as (partition by repo_key);

create or replace temp table changed_profiles as
select distinct repo_key
from profiles
full join _parsed.adapted_profiles as adapted using (repo_key, capture_id)
where profiles.digest is distinct from adapted.digest;

delete from _parsed.adapted_profiles
where repo_key in (select repo_key from changed_profiles);
