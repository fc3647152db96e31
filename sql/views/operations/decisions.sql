-- One row per merge, split or organization that a user recorded, undone ones included.
--
-- decision_id: The number that `profilehouse undo` takes.
-- kind: merge, split, organization or roster.
-- first_id: The id of the person whom it was about. NULL for a roster.
-- second_id: For a merge, the other id.
-- capture_ids: For a split, the captures that were set apart; otherwise the person's.
-- organization: The organization that the user supplied.
-- decided_at: When it was recorded, in UTC.
-- undone_at: When it was undone, in UTC. NULL while it stands.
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
