-- One row per git capture. Only the latest reading of a repository is current.
create or replace temp table git_readings as
with last_read as (
    select capture_id, lower(repo) as lower_repo, repo_key, max(captured_at) as read_at
    from _parsed.git_profiles
    inner join _kept.sightings using (capture_id)
    group by all
)

select
    capture_id,
    read_at = max(read_at) over (partition by lower_repo)
    and read_at = max(read_at) over (partition by repo_key) as is_current
from last_read
