-- One row per organization and canonical skill of its active people, without bots. NULL is everyone
-- of unknown organization, not one company. Lists stop at their caps, so counts are lower bounds.
--
-- people: The organization's people who show the skill.
-- people_with_skills: The organization's people who show any skill or language.
-- people_pct: people as a share of people_with_skills.
-- Other columns: dim_organization
with held as materialized (
    select coalesce(organization_id, 0) as group_id, contributor_id, canonical_skill, is_language
    from contributor_skills
    inner join dim_contributor using (contributor_id)
    inner join fact_person_status using (contributor_id)
    where not dim_contributor.is_bot and is_active is not false
),

searched as (
    select group_id, count(distinct contributor_id) as people_with_skills
    from held
    group by group_id
),

counted as (
    select group_id, canonical_skill, is_language, count(*) as people
    from held
    group by group_id, canonical_skill, is_language
)

select
    organization,
    canonical_skill,
    is_language,
    people,
    people_with_skills,
    round(100 * people / people_with_skills, 1) as people_pct,
    is_confirmed
from counted
inner join searched using (group_id)
left join dim_organization on group_id = organization_id
