-- One row per capture of a person, with the totals that it shows, ranked within its source from the
-- newest. From git, a capture is one name and address in one repository.
with dates as (
    select capture_id, max(captured_at) as captured_at
    from _kept.sightings
    group by capture_id
),

page_spans as (
    select capture_id, min(month) as first_month, max(month) as last_month
    from _parsed.commits_per_month
    group by capture_id
),

profiles as (
    select
        page_spans.* exclude (capture_id),
        capture_id,
        'page' as source,
        true as is_current,
        commits as entries,
        commits,
        features,
        bugs,
        lines_of_code,
        active_months,
        has_all_months,
        status = 'loaded' as is_complete,
        is_start_of_another
    from _parsed.contributors
    inner join _parsed.groups using (capture_id)
    inner join _parsed.outcomes using (capture_id)
    left join page_spans using (capture_id)
    union all by name
    select
        capture_id,
        source,
        is_current,
        credits as entries,
        git_nodes.commits,
        features,
        bugs,
        lines_of_code,
        case when credits > 0 then length(coalesce(authored_months, [])) end as active_months,
        list_min(authored_months) as first_month,
        list_max(authored_months) as last_month,
        is_shallow is not true as is_complete,
        since,
        until
    from git_nodes
    inner join _parsed.repositories using (source, repo_key)
)

select
    profiles.* exclude (entries, is_start_of_another),
    contributor_id,
    run_id,
    captured_at,
    -- A text that another one continues is shown by that one to be cut.
    row_number() over (
        partition by contributor_id, source
        order by
            is_current desc, entries desc, is_start_of_another asc, active_months desc nulls last,
            captured_at desc nulls last, content_hash asc
    ) as recency
from profiles
inner join owners using (capture_id)
inner join all_captures using (capture_id)
left join dates using (capture_id)
where is_present
