-- One row per decision that a user recorded, undone ones included.
--
-- decision_id: The number that `profilehouse undo` takes.
-- kind: merge, split, organization, company, roster, or a mark: bot, human or left.
-- first_id: The id of the person whom it was about. NULL for a roster or a company.
-- second_id: For a merge, the other id.
-- capture_ids: For a split, the captures that were set apart; otherwise the person's.
-- organization: The organization that the user supplied.
-- decided_at: When it was recorded, in UTC.
-- undone_at: When it was undone, in UTC. NULL while it stands.
-- other_organizations: For a company, its other domains and names.
-- left_on: The day on which the person left.
select
    decision_id,
    kind,
    contributor_id as first_id,
    other_contributor_id as second_id,
    array_to_string(capture_ids, ' ') as capture_ids,
    organization,
    decided_at,
    undone_at,
    array_to_string(other_organizations, '; ') as other_organizations,
    left_on
from _kept.decisions
