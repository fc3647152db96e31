-- One row per repository, period and group of people's pull requests: how they were answered, and
-- how they ended. A request counts as opened, with its waits for a first answer, on the day of its
-- opening, and as ended, with its time to merge, on the day of its end. Bots' are left out.
--
-- period: all, or recent for the last 12 months. A month's row has all.
-- grouped_by: all, month, size, team, newcomer or ai.
-- group_name: For size, the lines added plus deleted. For team, the author's at the time. For ai,
--     the ai_role. NULL where it is unknown.
-- opened: The requests that were opened.
-- responded: Those of them that another person answered before their end.
-- reviewed: Those of them that another person reviewed before their end.
-- still_open: Those of them that are open now, drafts included.
-- waiting_for_response: Those that are ready and still unanswered. No median holds them.
-- waiting_for_review: Those that are ready and still unreviewed, answered or not.
-- median_days_waiting: How long those have been waiting.
-- most_days_waiting: The longest of those waits.
-- median_hours_to_first_response: Without time as a draft. CHAOSS's time to first response.
-- p90_hours_to_first_response: Nine in ten of the answered requests waited no longer.
-- median_hours_to_first_review: Without time as a draft.
-- p90_hours_to_first_review: Nine in ten of the reviewed requests waited no longer.
-- merged: The requests that the forge merged.
-- landed_otherwise: Those that were closed, but whose commits reached the default branch.
-- declined: Those that were closed, and whose commits did not.
-- closure_ratio: The requests that ended in any of those ways, over those that were opened.
-- median_hours_to_merge: From opening to merging.
-- p90_hours_to_merge: Nine in ten of the merged requests took no longer.
-- merged_unreviewed_pct: The share of the merged that no other person had reviewed on the forge.
-- self_merged_pct: The share that their own author merged, of those with both people known.
-- Other columns: fact_forge_reading
with ends as (
    select unnest([true, false]) as is_opening
),

periods as (
    select unnest(['all', 'recent']) as period
),

teams as (
    select repo_id, number, min(team) as team
    from fact_pull_request
    inner join fact_affiliation using (contributor_id)
    where
        date_trunc('month', opened_at)
        between coalesce(first_month, '-infinity') and coalesce(last_month, 'infinity')
    group by all
),

moments as (
    select
        own.*,
        team,
        waits_for,
        days_waiting,
        is_opening,
        state = 'merged' and not is_opening as is_merge,
        case when is_opening then opened_at else closed_at end::date as day
    from fact_pull_request as own
    left join teams using (repo_id, number)
    left join waiting_requests using (repo_id, number)
    cross join ends
    where not is_automated and (is_opening or closed_at is not null)
),

grouped as (
    select
        *,
        unnest(['all', 'month', 'size', 'team', 'newcomer', 'ai']) as grouped_by,
        unnest([
            'all',
            strftime(day, '%Y-%m'),
            case
                when lines_added + lines_deleted < 10 then '0 to 9'
                when lines_added + lines_deleted < 100 then '10 to 99'
                when lines_added + lines_deleted < 1000 then '100 to 999'
                when lines_added + lines_deleted >= 1000 then '1000 or more'
            end,
            team,
            case when is_newcomer then 'newcomer' when not is_newcomer then 'returning' end,
            ai_role
        ]) as group_name
    from moments
),

in_periods as (
    select grouped.*, repo, is_forge_complete, period
    from grouped
    inner join dim_repo using (repo_id)
    inner join fact_forge_reading using (repo_id)
    cross join periods
    where period = 'all' or (grouped_by != 'month' and day >= recent_since)
)

select
    repo_id,
    repo,
    period,
    grouped_by,
    group_name,
    count(*) filter (is_opening) as opened,
    count(hours_to_first_response) filter (is_opening) as responded,
    count(hours_to_first_review) filter (is_opening) as reviewed,
    count(*) filter (state = 'open') as still_open,
    count(*) filter (waits_for = 'response') as waiting_for_response,
    count(*) filter (waits_for != 'decision') as waiting_for_review,
    median(days_waiting) filter (waits_for != 'decision') as median_days_waiting,
    max(days_waiting) filter (waits_for != 'decision') as most_days_waiting,
    round(median(hours_to_first_response) filter (is_opening), 2)
        as median_hours_to_first_response,
    round(quantile_cont(hours_to_first_response, 0.9) filter (is_opening), 2)
        as p90_hours_to_first_response,
    round(median(hours_to_first_review) filter (is_opening), 2) as median_hours_to_first_review,
    round(quantile_cont(hours_to_first_review, 0.9) filter (is_opening), 2)
        as p90_hours_to_first_review,
    count(*) filter (is_merge) as merged,
    count(*) filter (not is_opening and state = 'closed' and is_landed) as landed_otherwise,
    count(*) filter (not is_opening and state = 'closed' and not is_landed) as declined,
    round((merged + landed_otherwise + declined) / nullif(opened, 0), 2) as closure_ratio,
    round(median(hours_to_merge) filter (is_merge), 2) as median_hours_to_merge,
    round(quantile_cont(hours_to_merge, 0.9) filter (is_merge), 2) as p90_hours_to_merge,
    round(100 * avg((hours_from_review_to_merge is null)::integer) filter (is_merge), 1)
        as merged_unreviewed_pct,
    round(100 * avg((merged_by_id = contributor_id)::integer) filter (is_merge), 1)
        as self_merged_pct,
    is_forge_complete
from in_periods
group by repo_id, repo, period, grouped_by, group_name, is_forge_complete
