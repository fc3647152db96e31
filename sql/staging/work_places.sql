-- One row per person and repository in which they worked: the figures that tell their role there.
-- What depends on other people's work is NULL unless a summary would say it.
with worked as (
    select
        contributor_id,
        repo_id,
        sum(commits + agent_commits) as commits,
        sum(coauthored_commits) as coauthored,
        sum(commits + agent_commits) filter (day >= recent_since) as recent_commits,
        sum(agent_commits) filter (day >= recent_since) > 0 as has_agents,
        count(*) filter (day >= recent_since) as recent_days,
        count(distinct month) as months,
        min(month) as first_month,
        max(month) as last_month,
        min(recent_since) as recent_since
    from fact_work
    left join fact_repo_reading using (repo_id)
    where is_counted
    group by contributor_id, repo_id
),

duties as (
    select
        contributor_id,
        repo_id,
        count(*) filter (duty = 'merges') as merged_changes,
        count(*) filter (duty = 'reviews') as reviews,
        count(*) filter (duty = 'releases') as releases,
        count(*) filter (duty = 'merges' and day >= recent_since) as recent_merges,
        count(*) filter (duty = 'reviews' and day >= recent_since) as recent_reviews,
        count(*) filter (duty = 'releases' and day >= recent_since) as recent_releases,
        sum(recent_merges) over (partition by repo_id) as all_merges,
        sum(recent_reviews) over (partition by repo_id) as all_reviews,
        sum(recent_releases) over (partition by repo_id) as all_releases
    from fact_duty
    inner join fact_repo_reading using (repo_id)
    group by contributor_id, repo_id
),

joined as (
    select
        worked.*,
        duties.* exclude (contributor_id, repo_id),
        repo,
        is_partly_read,
        is_bot,
        coalesce(is_active and not is_dormant and recent_days > 0 and months >= 3, false)
            as is_current,
        100 * recent_commits / sum(recent_commits) filter (not is_bot) over (partition by repo_id)
            as share,
        (date_trunc('month', status.as_of) - interval 5 month)::date as half_year_since,
        2 * coalesce(recent_commits, 0) + coalesce(recent_merges + recent_reviews, 0) as recent_work
    from worked
    inner join dim_repo using (repo_id)
    inner join people using (contributor_id)
    inner join fact_person_status as status using (contributor_id)
    left join duties using (contributor_id, repo_id)
)

select
    contributor_id,
    repo_id,
    repo,
    is_bot,
    is_partly_read,
    is_current,
    first_month,
    last_month,
    recent_since,
    commits,
    coauthored,
    merged_changes,
    reviews,
    releases,
    case
        when not is_current then null
        when recent_merges >= 5 and 20 * recent_merges >= all_merges then 'maintainer'
        when recent_releases >= 3 and 5 * recent_releases >= all_releases then 'maintainer'
        -- A calm project has few of either in a year.
        when merged_changes >= 20 and 2 * recent_merges > all_merges then 'maintainer'
        when releases >= 5 and 2 * recent_releases > all_releases then 'maintainer'
        when recent_reviews >= 5 and 20 * recent_reviews >= all_reviews then 'reviewer'
    end as standing,
    case
        when is_current and recent_commits >= 10 and share >= 10 and not is_partly_read
            then round(share)
    end as recent_pct,
    case
        when not is_bot and (standing is not null or recent_pct is not null)
            then {
                'days': recent_days,
                'merged': recent_merges,
                'reviewed': recent_reviews,
                'released': recent_releases,
                'all_released': case when recent_releases > 0 then all_releases end,
                'has_agents': has_agents
            }
    end as last_year,
    case when is_current and last_month >= half_year_since then half_year_since end as lately_since,
    row_number() over (
        partition by contributor_id
        order by
            case when is_current then recent_work end desc nulls last,
            2 * commits + coauthored + coalesce(merged_changes + reviews, 0) desc,
            repo asc
    ) as place
from joined
