-- One row per person and skill that their commits show, unless the evidence is stray.
with credited as (
    select
        commit_id,
        credited_id as contributor_id,
        month <= max(month) over (partition by repo_id) - interval 2 year as is_old,
        count(*) over person as all_commits,
        coalesce(datediff('month', month, max(month) over person), 0) as months_ago
    from fact_commit
    where is_counted and credited_id is not null
    window person as (partition by credited_id)
),

totals as (
    select
        contributor_id,
        skill_id,
        any_value(all_commits) as all_commits,
        count(*) as commits,
        bool_and(is_old) as is_old,
        -- Rounded, since a sum of fractions depends on their order.
        round(sum(weight), 6) as weight,
        round(sum(weight * pow(0.5, months_ago / 12)), 6) as strength
    from credited
    inner join bridge_commit_skill using (commit_id)
    group by contributor_id, skill_id
),

file_counts as (
    select contributor_id, skill_id, sum(files) as files
    from skill_files
    group by contributor_id, skill_id
)

select
    contributor_id,
    skill_id,
    kind,
    row_number() over (
        partition by contributor_id, kind order by strength desc, files desc, canonical_skill asc
    ) as rank
from totals
inner join dim_skill using (skill_id)
left join file_counts using (contributor_id, skill_id)
-- The more commits a person has, the more it takes: one of 5, two of 10, and ten of 1,000.
where
    weight >= greatest(1, least(all_commits / 5, 2), least(all_commits / 100, 10))
    and not (coalesce(is_old, false) and commits < 3 and coalesce(files, commits) = 1)
