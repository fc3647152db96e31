-- One row per row of a roster that stands, and person whom it could mean. A row that matches nobody
-- has no person, and waits for one to arrive.
--
-- contributor_id: The person. NULL if the row matches nobody.
-- status: matched; ambiguous, if it could mean somebody else and so is not applied; or unmatched.
-- organization: The row's organization, as it is written.
-- team: The row's team.
-- first_day: The row's start. NULL if it gives none.
-- last_day: The row's end. NULL if it gives none.
-- left_on: The row's termination date.
-- Other columns: bridge_roster_row
select
    decision_id,
    line,
    case when is_sure then 'matched' when not is_sure then 'ambiguous' else 'unmatched' end
        as status,
    contributor_id,
    name,
    matched_by,
    organization,
    team,
    first_day,
    last_day,
    is_bot,
    file,
    nullif(left_on, '9999-12-31') as left_on
from _kept.roster
left join bridge_roster_row using (decision_id, file, line)
left join dim_contributor using (contributor_id)
where decision_id in (select decision_id from _kept.decisions where undone_at is null)
