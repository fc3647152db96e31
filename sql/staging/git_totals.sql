-- One row per person read from git: their totals there, with each commit counted once.
with totals as (
    select
        contributor_id,
        count(*) filter (role = 'author')::integer as commits,
        count(*) filter (role = 'author' and kind = 'feature')::integer as features,
        count(*) filter (role = 'author' and kind = 'fix')::integer as bugs,
        sum(lines_added + lines_deleted) filter (role = 'author')::bigint as lines_of_code,
        sum(lines_added) filter (role = 'author')::bigint as lines_added,
        sum(lines_deleted) filter (role = 'author')::bigint as lines_deleted,
        count(*) filter (role = 'author' and is_ai_assisted)::integer as ai_assisted_commits,
        count(distinct commit_key) filter (role = 'coauthor')::integer as coauthored_commits,
        bool_and(role = 'coauthor' or month is not null) as is_all_dated
    from fact_git_commit
    where is_counted or role = 'coauthor'
    group by contributor_id
),

work as (
    select
        contributor_id,
        count(distinct month) as active_months,
        max(month) as git_last_month,
        count(*) filter (is_by_agent and is_counted) as agent_commits
    from git_work
    group by contributor_id
)

select
    contributor_id,
    name,
    is_bot,
    is_git_only,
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
    -- Version 1 profile files do not say who directed an agent.
    if(
        contributor_id in (select contributor_id from read_identities),
        coalesce(agent_commits, 0),
        null
    ) as agent_commits,
    organization_size,
    shared_repo_size,
    coalesce(organization_size, 0) + shared_repo_size as network_size,
    true as has_last_month,
    is_read_whole and coalesce(is_all_dated, true) as has_all_months,
    is_read_whole as has_all_repos,
    git_summary
from git_identities
left join totals using (contributor_id)
left join work using (contributor_id)
left join git_networks using (contributor_id)
left join git_summaries using (contributor_id)
