-- One row per person and skill that their commits show, unless the evidence is stray.
-- Specialities come before kinds of work, and are ranked by how far they set the person apart.
with shares as (
    select
        repo_id,
        contributor_id,
        sum(commits + agent_commits) as own_commits,
        sum(own_commits) over (partition by repo_id) - own_commits as others_commits,
        sum(own_commits) over person as all_commits,
        max(max(month)) over person as latest
    from fact_work
    where is_counted and commits + agent_commits > 0
    group by repo_id, contributor_id
    window person as (partition by contributor_id)
),

compared as (
    select
        *,
        counted_strength
        * pow(0.5, coalesce(datediff('month', counted_last_month, latest), 0) / 24) as aged,
        -- The share of colleagues' commits that show it. Where they have few, it is taken as rare.
        (sum(counted_weight) over (partition by repo_id, skill_id) - counted_weight + 1)
        / (others_commits + 20) as usual
    from skill_totals
    inner join shares using (repo_id, contributor_id)
    inner join dim_repo using (repo_id)
    inner join dim_skill using (skill_id)
    -- That somebody who works on a project knows it tells them from nobody.
    where counted_commits > 0 and (kind = 'language' or lower(canonical_skill) != lower(repo_name))
),

totals as (
    select
        contributor_id,
        skill_id,
        kind,
        canonical_skill,
        case
            when kind = 'language' then 'language'
            when min(category) = 'work' then 'work'
            else 'speciality'
        end as sort,
        sum(files) as files,
        round(sum(aged), 6) as strength,
        -- The part of the work that is well beyond a colleague's. A library is only a means.
        round(sum(
            aged * greatest(0, 1 - 1.25 * usual * own_commits / counted_weight) * (1 - usual)
            * case when category = 'library' then 0.1 else 1 end
        ), 6) as distinction
    from compared
    group by contributor_id, skill_id, kind, canonical_skill, all_commits
    -- The more commits a person has, the more it takes: one of 5, two of 10, and ten of 1,000.
    having
        round(sum(counted_weight), 6)
        >= greatest(1, least(all_commits / 5, 2), least(all_commits / 100, 10))
        and not (
            coalesce(bool_and(counted_last_month <= as_of - interval 2 year), false)
            and sum(counted_commits) < 3
            and coalesce(sum(files), sum(counted_commits)) = 1
        )
),

placed as (
    select
        *,
        row_number() over (
            partition by contributor_id, sort
            order by
                case when sort = 'speciality' then distinction end desc,
                strength desc, files desc, canonical_skill asc
        ) as place
    from totals
),

-- Specialities and kinds of work take turns, so that neither crowds the other off the list.
chosen as (
    select
        *,
        row_number() over (partition by contributor_id, kind order by place asc, sort desc)
        <= case when kind = 'language' then 10 else 15 end as is_listed
    from placed
)

select
    contributor_id,
    skill_id,
    is_listed,
    row_number() over (
        partition by contributor_id, kind order by is_listed desc, sort asc, place asc
    ) as rank
from chosen
