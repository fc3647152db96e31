-- One row per person with a part in a commit. The stamp changes with anything that a model with the
-- partition `person` reads.
with stamps as (
    select contributor_id, stamp from work_stamps
    union all
    -- The window moves with every new day, but only what falls into it matters.
    select contributor_id, hash(*columns(* exclude (recent_since))) as stamp from work_places
    union all
    select contributor_id, hash(work_skills) as stamp from work_skills
)

select contributor_id, sum(stamp) as stamp
from stamps
group by contributor_id
