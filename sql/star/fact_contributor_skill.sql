-- One row per person, repository and skill or language that the commits credited to them show.
select
    contributor_id,
    repo_id,
    skill_id,
    commits,
    active_months,
    first_month,
    last_month,
    files,
    rank,
    case when dim_skill.kind = 'language' then 'language' else category end as category,
    coalesce(is_listed, false) as is_listed
from skill_totals
inner join dim_skill using (skill_id)
left join skill_ranks using (contributor_id, skill_id)
