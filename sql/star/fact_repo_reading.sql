-- One row per repository with a reading: how far back the reading goes.
select
    repo_id,
    (
        case when is_dormant then coalesce(last_work_day, as_of) else newest_day.newest_day end
        - active_time
    )::date + 1 as recent_since,
    not is_shallow and since is null as has_whole_history,
    has_whole_history and until is null and coalesce(lacking_share, 0) <= 0.01 as has_all_lines,
    coalesce(
        (not is_shallow or cut_day < recent_since) and (since is null or since <= recent_since),
        false
    ) as has_whole_year,
    has_tags
from reading_limits
inner join dim_repo using (repo_id)
cross join newest_day
