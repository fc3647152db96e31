-- One row per kind and skill as written.
with used as (
    select kind, skill from listed_skills
    union
    select kind, skill from repo_spellings
)

select
    kind,
    skill,
    canonical_skill,
    bool_or(is_language or kind = 'language') over (partition by canonical_skill) as is_language
from used
inner join _parsed.spellings using (skill)
