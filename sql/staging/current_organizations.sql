-- One row per person with an organization: the user's word, else the page's, else git's.
with supplied as (
    select owned.contributor_id, arg_max(organization, decision_id) as organization
    from _kept.decisions
    inner join _kept.contributor_ids using (contributor_id)
    inner join bridge_contributor_capture as owned using (capture_id)
    where kind = 'organization' and undone_at is null
    group by owned.contributor_id
),

claims as (
    select contributor_id, organization, 'user' as source, 1 as preference from supplied
    union all
    select contributor_id, organization, 'page' as source, 2 as preference from page_totals
    union all
    select contributor_id, organization, 'git' as source, 3 as preference from git_identities
)

select
    contributor_id,
    arg_min(organization, preference) as organization,
    arg_min(source, preference) as organization_source
from claims
where organization is not null
group by contributor_id
