-- One row per person read from git: their totals there, with each commit counted once.
with totals as (
    select
        contributor_id,
        sum(commits)::integer as commits,
        sum(features)::integer as features,
        sum(fixes)::integer as bugs,
        sum(lines_added + lines_deleted)::bigint as lines_of_code,
        sum(lines_added)::bigint as lines_added,
        sum(lines_deleted)::bigint as lines_deleted,
        sum(ai_assisted_commits)::integer as ai_assisted_commits,
        sum(coauthored_commits)::integer as coauthored_commits,
        sum(agent_commits)::integer as agent_commits,
        count(distinct month) filter (commits + agent_commits > 0) as active_months,
        max(month) filter (commits + agent_commits > 0) as git_last_month,
        bool_and(commits = 0 or month is not null) as is_all_dated
    from fact_work
    where is_counted
    group by contributor_id
)

select
    contributor_id,
    captured_at,
    coalesce(commits, 0) as commits,
    coalesce(features, 0) as features,
    coalesce(bugs, 0) as bugs,
    round(100 * features / nullif(features + bugs, 0)) as feature_pct,
    lines_of_code,
    lines_added,
    lines_deleted,
    coalesce(active_months, 0) as active_months,
    git_last_month,
    coalesce(ai_assisted_commits, 0) as ai_assisted_commits,
    coalesce(coauthored_commits, 0) as coauthored_commits,
    case when has_details then coalesce(agent_commits, 0) end as agent_commits,
    organization_size,
    shared_repo_size,
    coalesce(organization_size, 0) + shared_repo_size as network_size,
    true as has_last_month,
    is_read_whole and coalesce(is_all_dated, true) as has_all_months,
    is_read_whole as has_all_repos,
    git_summary
from git_identities
left join totals using (contributor_id)
left join git_networks using (contributor_id)
left join git_summaries using (contributor_id)
