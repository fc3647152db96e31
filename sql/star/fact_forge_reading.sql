-- One row per repository whose forge has been read. Of any other, reviews and waits are unknown.
select
    repo_id,
    read_at::date as forge_read_on,
    is_complete as is_forge_complete,
    coalesce(recent_since, (newest_day.newest_day - active_time)::date + 1) as recent_since
from forge_repos
cross join newest_day
left join fact_repo_reading using (repo_id)
