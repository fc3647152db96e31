-- One row per person and skill that their commits show, unless the evidence is stray.
with careers as (
    select contributor_id, sum(commits + agent_commits) as all_commits, max(month) as latest
    from fact_work
    where is_counted and commits + agent_commits > 0
    group by contributor_id
),

totals as (
    select
        contributor_id,
        skill_id,
        any_value(all_commits) as all_commits,
        sum(counted_commits) as commits,
        sum(files) as files,
        bool_and(counted_last_month <= as_of - interval 2 year) as is_old,
        round(sum(counted_weight), 6) as weight,
        round(
            sum(
                counted_strength
                * pow(0.5, coalesce(datediff('month', counted_last_month, latest), 0) / 12)
            ),
            6
        ) as strength
    from skill_totals
    inner join careers using (contributor_id)
    inner join dim_repo using (repo_id)
    where counted_commits > 0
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
-- The more commits a person has, the more it takes: one of 5, two of 10, and ten of 1,000.
where
    weight >= greatest(1, least(all_commits / 5, 2), least(all_commits / 100, 10))
    and not (coalesce(is_old, false) and commits < 3 and coalesce(files, commits) = 1)
