-- One row per person with a page: each figure from the newest capture that shows it.
with shown as (
    select
        *,
        commits = max(commits) over (partition by contributor_id) as is_up_to_date,
        capture_id in (select capture_id from _parsed.commits_per_month) as has_months
    from _parsed.contributors
    inner join pages using (capture_id)
)

select
    contributor_id,
    arg_min(name, recency) as name,
    arg_min(summary_id, recency) as summary_id,
    arg_min(commits, recency) as commits,
    arg_min(features, recency) as features,
    arg_min(bugs, recency) as bugs,
    arg_min(feature_pct, recency) as feature_pct,
    arg_min(lines_of_code, recency) as lines_of_code,
    arg_min(active_months, recency) as active_months,
    arg_min(network_size, recency) as network_size,
    arg_min(organization, recency) as organization,
    arg_min_null(organization_size, recency) filter (organization is not null) as organization_size,
    arg_min(shared_repo_size, recency) as shared_repo_size,
    arg_min(captured_at, recency) filter (is_up_to_date) as captured_at,
    arg_min(is_bot, recency) as is_bot,
    arg_min(capture_id, recency) filter (members is not null) as members_capture_id,
    bool_or(is_up_to_date and has_months) as has_last_month,
    bool_or(is_up_to_date and has_all_months) as has_all_months,
    bool_or(is_up_to_date and has_all_repos) as has_all_repos
from shown
group by contributor_id
