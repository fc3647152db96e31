-- One row per person, bots included: when they last worked, and whether they are active, quiet or
-- have left. Silence is unknown until a source has watched three months of it.
--
-- Other columns: fact_person_status
select
    contributor_id, name, last_work_day, is_active, is_quiet, has_left, as_of, seen_until, is_bot,
    has_history_ended
from fact_person_status
inner join dim_contributor using (contributor_id)
