-- One row per thing that the user says of a person, in a roster or with a command, as written.
-- A public list is as old as the newest jobs in it, a few mistyped years apart.
with lists as (
    select decision_id, is_public, quantile_disc(first_day, 0.999) as listed_on
    from _kept.roster
    where is_public
    group by decision_id, is_public
)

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
    last_day,
    listed_on
from _kept.roster as roster
inner join bridge_roster_row as matched using (decision_id, file, line)
inner join _kept.decisions using (decision_id)
left join lists using (decision_id, is_public)
where is_sure and undone_at is null
