-- One row per repository, credited person and skill that their commits there show. The columns
-- that start with `counted_` leave out copies.
--
-- Partition: repository
with commits as (
    select commit_id, repo_id, credited_id as contributor_id, month, is_counted
    from fact_commit
    semi join changed_repos using (repo_id)
    where credited_id is not null
),

shown as (
    select
        *,
        max(month) filter (is_counted) over (partition by repo_id, contributor_id, skill_id)
            as counted_last_month
    from commits
    inner join bridge_commit_skill using (commit_id)
),

totals as (
    select
        repo_id,
        contributor_id,
        skill_id,
        counted_last_month,
        count(*) as commits,
        count(distinct month) as active_months,
        min(month) as first_month,
        max(month) as last_month,
        count(*) filter (is_counted) as counted_commits,
        -- Rounded, since a sum of fractions depends on their order.
        round(sum(weight) filter (is_counted), 6) as counted_weight,
        -- The weight, halved for every two years before counted_last_month.
        round(
            sum(weight * pow(0.5, coalesce(datediff('month', month, counted_last_month), 0) / 24))
            filter (is_counted),
            6
        ) as counted_strength
    from shown
    group by repo_id, contributor_id, skill_id, counted_last_month
),

changes as (
    select contributor_id, repo_id, skill_id, kind, category, unnest(file_ids) as file_id
    from shown_skills
    inner join shown_spellings using (kind, skill)
    inner join commits using (commit_id)
),

-- Languages and skills number their files differently, and GraphQL can be both.
by_kind as (
    select
        contributor_id,
        repo_id,
        skill_id,
        min(category) as category,
        count(distinct file_id) as files
    from changes
    group by contributor_id, repo_id, skill_id, kind
),

file_counts as (
    select contributor_id, repo_id, skill_id, min(category) as category, max(files) as files
    from by_kind
    group by contributor_id, repo_id, skill_id
)

select *
from totals
left join file_counts using (contributor_id, repo_id, skill_id)
