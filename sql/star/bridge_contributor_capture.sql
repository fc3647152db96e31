-- One row per capture of a person, ranked within its source from the newest.
with dates as (
    select capture_id, max(captured_at) as captured_at
    from _kept.sightings
    group by capture_id
),

git_sizes as (
    select capture_id, count(*) as commits from _parsed.git_commits group by capture_id
),

profiles as (
    select
        capture_id,
        'page' as source,
        true as is_current,
        commits,
        active_months,
        is_start_of_another
    from _parsed.contributors
    inner join _parsed.groups using (capture_id)
    union all by name
    select capture_id, 'git' as source, is_current, commits
    from git_readings
    left join git_sizes using (capture_id)
)

select
    capture_id,
    contributor_id,
    source,
    run_id,
    captured_at,
    is_current,
    -- A text that another one continues is shown by that one to be cut.
    row_number() over (
        partition by contributor_id, source
        order by
            is_current desc, commits desc, is_start_of_another asc, active_months desc nulls last,
            captured_at desc nulls last, content_hash asc
    )::integer as recency
from profiles
inner join owners using (capture_id)
inner join _kept.captures using (capture_id)
left join dates using (capture_id)
where is_present
