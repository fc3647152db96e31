-- One row per run and change: a new person, or a known person's month that is new, that grew, or
-- that is an old one filled in. It is judged by who is who today.
with owned as (
    select capture_id, contributor_id, run_id, captured_at
    from bridge_contributor_capture
    semi join dim_contributor using (contributor_id, source)
),

first_runs as (
    select contributor_id, min(run_id) as run_id, max(run_id) > min(run_id) as is_seen_again
    from bridge_contributor_capture
    group by contributor_id
),

seen_again as (
    select *
    from owned
    where contributor_id in (select contributor_id from first_runs where is_seen_again)
),

first_runs_of_source as (
    select contributor_id, min(run_id) as first_run_of_source
    from owned
    group by contributor_id
),

months as (
    select contributor_id, run_id, month, max(commits) as commits
    from _parsed.commits_per_month
    inner join seen_again using (capture_id)
    group by contributor_id, run_id, month
    union all
    select
        contributor_id,
        run_id,
        month,
        sum(count(*)) over (partition by contributor_id, month order by run_id) as commits
    from fact_commit
    semi join git_months using (contributor_id, month)
    where is_counted
    group by contributor_id, run_id, month
),

largest as (
    select contributor_id, run_id, month, max(commits) as commits from months group by all
),

compared as (
    select
        *,
        max(commits) over (
            partition by contributor_id, month order by run_id
            range between unbounded preceding and 1 preceding
        ) as commits_before,
        max(month) over (
            partition by contributor_id order by run_id
            range between unbounded preceding and 1 preceding
        ) as last_month_before
    from largest
    inner join first_runs_of_source using (contributor_id)
),

changes as (
    select run_id, contributor_id, 'new_contributor' as change from first_runs
    union all by name
    select
        run_id,
        contributor_id,
        case when month <= last_month_before then 'month_filled_in' else 'new_month' end as change,
        month,
        commits_before,
        commits
    from compared
    where
        commits > coalesce(commits_before, -1)
        and run_id > first_run_of_source
)

select * from changes
