-- One row per thing that the user says of a person, in a roster or with a command, as written.
select *, 0 as line, 'user' as source from decided_people
union all by name
select
    decision_id,
    matched.contributor_id,
    roster.organization,
    roster.left_on,
    decided_at,
    line,
    'roster' as source,
    team,
    first_day,
    last_day
from _kept.roster as roster
inner join bridge_roster_row as matched using (decision_id, file, line)
inner join _kept.decisions using (decision_id)
where is_sure and undone_at is null
