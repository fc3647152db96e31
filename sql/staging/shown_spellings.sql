-- One row per spelling that a commit shows. All spellings of a skill get the id of one of them.
select
    kind,
    skill,
    first_value(skill_id) over (
        partition by canonical_skill order by kind, skill != canonical_skill, skill
    ) as skill_id
from dim_skill
semi join repo_spellings using (kind, skill)
