-- One row per kind and skill as written. A skill_id can change from one run to the next.
with used as (
    select distinct skill_id from listed_skills
)

select
    skill_id,
    if(skill_id % 2 = 1, 'language', 'skill') as kind,
    skill,
    canonical_skill,
    bool_or(is_language or skill_id % 2 = 1) over (partition by canonical_skill) as is_language
from used
inner join numbered_spellings on skill_id // 2 = spelling_id
order by skill_id
