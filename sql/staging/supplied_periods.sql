-- One row per person and period that the user supplied. A NULL day leaves that end open.
-- The last decision that gives a person an organization replaces the earlier ones; likewise a team.
with latest as (
    select
        * replace (
            case
                when decision_id = max(decision_id) filter (organization is not null) over person
                    then organization
            end as organization,
            case when decision_id = max(decision_id) filter (team is not null) over person then team
            end as team
        )
    from supplied_facts
    window person as (partition by contributor_id)
)

select
    contributor_id,
    organization as written,
    -- As a company, any of these would make colleagues of strangers.
    coalesce(regexp_full_match(
        organization,
        '(?i)\(?(independent|individual|freelancer?|self|self[- ]?employed|unaffiliated|unemployed'
        || '|no (company|employer|affiliation)|private|personal|student|volunteer|hobbyist|retired'
        || '|myself|home|consultant|contractor|freelancing|community)'
        || '( (consult(ant|ing)|contractor|contributor|developer|researcher|engineer))?\)?'
    ), false) as is_independent,
    team,
    first_day,
    last_day,
    source,
    max(line) as line,
    max(listed_on) as listed_on
from latest
where coalesce(organization, team) is not null
group by contributor_id, organization, team, first_day, last_day, source
