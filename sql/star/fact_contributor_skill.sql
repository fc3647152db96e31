-- One row per person, repository and skill or language that the commits credited to them show.
with evidence as (
    select
        credited_id as contributor_id,
        repo_id,
        skill_id,
        count(*) as commits,
        count(distinct month) as active_months,
        min(month) as first_month,
        max(month) as last_month
    from bridge_commit_skill
    inner join fact_commit using (commit_id)
    where credited_id is not null
    group by credited_id, repo_id, skill_id
)

select
    evidence.*,
    files,
    rank,
    case when dim_skill.kind = 'language' then 'language' else category end as category,
    coalesce(rank <= case when dim_skill.kind = 'language' then 10 else 15 end, false) as is_listed
from evidence
inner join dim_skill using (skill_id)
left join skill_files using (contributor_id, repo_id, skill_id)
left join skill_ranks using (contributor_id, skill_id)
