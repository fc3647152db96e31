-- One row per run and change: a new person, or a known person's month that is new, that grew, or
-- that is an old one filled in. It is judged by who is who today.
--
-- Other columns: fact_contributor_change
select run_id, contributor_id, name, change, month, commits_before, changes.commits, is_bot
from fact_contributor_change as changes
inner join dim_contributor using (contributor_id)
