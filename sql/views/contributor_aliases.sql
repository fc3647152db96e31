-- One row per id ever handed out, with the person whom it means now. Join a saved id through this.
select ids.contributor_id as alias_id, owned.contributor_id, name
from _kept.contributor_ids as ids
inner join bridge_contributor_capture as owned using (capture_id)
inner join dim_contributor on owned.contributor_id = dim_contributor.contributor_id
