-- One row per person and period that the user supplied. A NULL day leaves that end open.
-- The last decision that gives a person an organization replaces the earlier ones; likewise a team.
with standing as (
    select decision_id, kind, contributor_id, organization
    from _kept.decisions
    where undone_at is null
),

supplied as (
    select decision_id, owned.contributor_id, organization, 0 as line, 'user' as source
    from standing
    inner join _kept.contributor_ids using (contributor_id)
    inner join bridge_contributor_capture as owned using (capture_id)
    where kind = 'organization'
    union all by name
    select
        decision_id,
        contributor_id,
        organization,
        line,
        'roster' as source,
        team,
        first_day,
        last_day
    from _kept.roster
    inner join bridge_roster_row using (decision_id, line)
    semi join standing using (decision_id)
    where is_sure
),

latest as (
    select
        * replace (
            case
                when decision_id = max(decision_id) filter (organization is not null) over person
                    then organization
            end as organization,
            case when decision_id = max(decision_id) filter (team is not null) over person then team
            end as team
        )
    from supplied
    window person as (partition by contributor_id)
)

select
    contributor_id,
    organization,
    team,
    first_day,
    last_day,
    source,
    -- Where periods overlap, the one that starts last counts.
    row_number() over (
        partition by contributor_id order by first_day desc nulls last, max(line) desc
    ) as preference
from latest
where coalesce(organization, team) is not null
group by contributor_id, organization, team, first_day, last_day, source
