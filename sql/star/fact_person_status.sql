-- One row per person: when they last worked, and whether they still do. Silence counts only if a
-- source watched three months of it, so an undated page or a shallow clone leaves that open.
with in_repos as (
    select
        contributor_id,
        max(coalesce(day, last_day(month))) as own_day,
        max(own_day) over (partition by repo_id) as repo_day
    from fact_work
    group by contributor_id, repo_id
),

in_git as (
    select
        contributor_id,
        max(own_day) as git_day,
        arg_max(repo_day, (own_day, repo_day)) filter (own_day is not null) as history_end
    from in_repos
    group by contributor_id
),

readings as (
    select contributor_id, min(coalesce(until, 'infinity')) as seen_until
    from bridge_contributor_capture
    where source != 'page' and is_current
    group by contributor_id
    having bool_and(is_complete)
),

on_pages as (
    select contributor_id, max(month) as last_month from page_months group by contributor_id
),

-- A later capture with the same total shows that nothing happened since, however it is cut.
dated_pages as (
    select contributor_id, max(own.captured_at)::date as seen_until
    from bridge_contributor_capture as own
    inner join page_totals using (contributor_id, commits)
    where source = 'page' and has_last_month
    group by contributor_id
),

on_forges as (
    select contributor_id from bridge_contributor_capture
    group by contributor_id
    having bool_and(source = 'forge')
),

watched as (
    select
        contributor_id,
        newest_day.*,
        git_day,
        history_end,
        case
            when git_day >= last_month or last_month is null then git_day
            else least(last_day(last_month), newest_day.newest_day)
        end as last_work_day,
        -- Where git shows newer work than a page does, git is the judge.
        case
            when people.source = 'git' or git_day > last_day(last_month) then readings.seen_until
            else dated_pages.seen_until
        end as seen_until,
        -- A day that was still to come when it was given counts once the work has reached it.
        coalesce(
            left_on <= greatest(said_on, newest_day.newest_day)
            and left_on >= greatest(git_day, last_month, '-infinity'),
            false
        ) as has_left
    from people
    cross join newest_day
    left join in_git using (contributor_id)
    left join readings using (contributor_id)
    left join on_pages using (contributor_id)
    left join dated_pages using (contributor_id)
    left join departures using (contributor_id)
),

judged as (
    select
        *,
        case
            -- Such as somebody who has only opened issues.
            when last_work_day is null and contributor_id in (from on_forges) then true
            when last_work_day <= seen_until - quiet_time then true
        end as has_stopped
    from watched
)

select
    contributor_id,
    last_work_day,
    not has_left
    and case when last_work_day > newest_day - active_time then true else not has_stopped end
        as is_active,
    case when last_work_day > newest_day - quiet_time then false else is_active and has_stopped end
        as is_quiet,
    has_left,
    coalesce(
        last_work_day = git_day and not has_left
        and git_day > history_end - quiet_time and git_day <= newest_day - quiet_time,
        false
    ) as has_history_ended,
    newest_day as as_of,
    case when seen_until is not null then least(seen_until, newest_day) end as seen_until,
    (newest_day - active_time)::date + 1 as recent_since,
    (newest_day - quiet_time)::date + 1 as lately_since
from judged
