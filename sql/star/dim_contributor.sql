-- One row per person. Totals come from pages if there are any, else from git, and never from both.
with totals as (
    select * exclude (name, is_bot, organization) from page_totals
    union all by name
    select * exclude (ai_assisted_commits, coauthored_commits, agent_commits, git_last_month)
    from git_totals
    anti join page_totals using (contributor_id)
),

months as (
    select
        contributor_id,
        min(month) as first_month,
        max(month) as last_month,
        if(count(features) = count(*), sum(commits), null) as shown_commits
    from fact_contributor_month
    group by contributor_id
),

known as (
    select
        -- Cut pages can hold a whole history between them.
        * replace (
            has_all_months
            or (source = 'page' and coalesce(shown_commits = commits, false)) as has_all_months
        )
    from people
    inner join totals using (contributor_id)
    left join months using (contributor_id)
)

select
    contributor_id,
    known.name,
    known.source,
    known.summary_id,
    known.git_summary,
    dim_organization.organization_id,
    current_employers.organization_source,
    known.commits,
    known.features,
    known.bugs,
    known.feature_pct,
    known.lines_of_code,
    known.lines_added,
    known.lines_deleted,
    known.active_months,
    if(known.has_all_months, known.first_month, null) as first_month,
    -- An old page must not hide newer commits.
    if(known.has_last_month, greatest(known.last_month, git_last_month), null) as last_month,
    known.network_size,
    known.organization_size,
    known.shared_repo_size,
    git_totals.ai_assisted_commits,
    git_totals.coauthored_commits,
    git_totals.agent_commits,
    known.commits + if(known.source = 'git', coalesce(git_totals.agent_commits, 0), 0)
        as credited_commits,
    known.captured_at,
    known.is_bot,
    known.has_all_months,
    known.has_all_repos,
    known.source = 'git' or profile_lists.skills is not null as has_skills,
    coalesce(len(profile_lists.skills) >= 15, false) as has_capped_skills,
    correctness_pct + maintainability_pct + architecture_pct + performance_pct + ai_usage_pct
    is not null as has_scores
from known
left join git_totals using (contributor_id)
left join profile_lists using (contributor_id)
left join fact_quality using (contributor_id)
left join current_employers using (contributor_id)
left join dim_organization on current_employers.organization = dim_organization.organization
order by contributor_id
