-- One row per standing decision about one person, with the id that the person has now.
select decision_id, kind, owned.contributor_id, organization, left_on, decided_at
from _kept.decisions
inner join _kept.contributor_ids using (contributor_id)
inner join bridge_contributor_capture as owned using (capture_id)
where undone_at is null and kind not in ('merge', 'split')
