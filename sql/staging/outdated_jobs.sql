-- One row per person whom a public list leaves in a job, and who has since begun to use an address
-- of an organization that it does not know them at. The job is known only until `known_until`.
with jobs as (
    select * from supplied_periods left join organization_names using (written)
    where listed_on is not null
),

known as (
    select contributor_id, organization from jobs
    union
    select matched.contributor_id, names.organization
    from _kept.roster as roster
    inner join bridge_roster_row as matched using (decision_id, file, line)
    inner join read_identities using (contributor_id)
    inner join _parsed.identities as own using (repo_key, identity_key)
    inner join _parsed.identity_organizations as domains using (repo_key, identity_key)
    inner join organization_names as names on domains.organization = written
    where is_public and list_contains(roster.address_keys, own.address_key)
),

spans as (
    select contributor_id, organization, min(day) as first_use, max(day) as last_use
    from organization_uses
    group by contributor_id, organization
),

open_jobs as (
    select contributor_id, written, greatest(listed_on, first_day, last_use) as known_until
    from jobs
    left join spans using (contributor_id, organization)
    where last_day is null
),

news as (
    select * from spans anti join known using (contributor_id, organization)
)

select contributor_id, written, max(known_until) as known_until
from open_jobs
inner join news using (contributor_id)
where first_use > known_until
group by contributor_id, written
