-- One row per merge, split or organization that a user recorded, undone ones included.
select
    decision_id,
    kind,
    contributor_id as first_id,
    other_contributor_id as second_id,
    array_to_string(capture_ids, ' ') as capture_ids,
    organization,
    decided_at,
    undone_at
from _kept.decisions
