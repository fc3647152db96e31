-- One row per id ever handed out, with the person whom it means now.
select ids.contributor_id as alias_id, owned.contributor_id
from _kept.contributor_ids as ids
inner join bridge_contributor_capture as owned using (capture_id)
