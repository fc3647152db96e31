-- One row per person with an organization when they were last active: the user's word, else the
-- page's, else git's. An address that they have done without for a year no longer counts.
with activity as (
    select contributor_id, max(day) as last_active
    from (
        select contributor_id, day from credited_commits
        union all
        select contributor_id, month as day from page_months
    )
    group by contributor_id
),

supplied as (
    select contributor_id, arg_min(organization, preference) as organization
    from supplied_affiliations
    left join activity using (contributor_id)
    where organization is not null and coalesce(last_day >= last_active, true)
    group by contributor_id
),

last_commits as (
    select contributor_id, max(day) as last_commit from credited_commits group by contributor_id
),

last_used as (
    select
        contributor_id,
        first(organization order by used_at desc, organization asc) as organization
    from address_uses
    left join last_commits using (contributor_id)
    group by contributor_id
    having coalesce(max(used_at) + interval 1 year >= max(last_commit), true)
),

-- For those with no dated address: the one that .mailmap gives them, or one on an undated commit.
undated as (
    select contributor_id, min(organization) as organization
    from (
        select contributor_id, proper_organization as organization
        from read_identities
        inner join _parsed.identity_organizations using (repo_key, identity_key)
        union all
        select contributor_id, organization from git_people
    )
    anti join address_uses using (contributor_id)
    where contributor_id is not null
    group by contributor_id
    having count(distinct organization) = 1
),

shown as (
    select contributor_id, organization, 'page' as source, 2 as preference from page_totals
    union all
    select contributor_id, organization, 'git' as source, 3 as preference from last_used
    union all
    select contributor_id, organization, 'git' as source, 4 as preference from undated
),

claims as (
    select contributor_id, organization, 'user' as source, 1 as preference from supplied
    union all
    select shown.* from shown anti join supplied_affiliations using (contributor_id, organization)
)

select
    contributor_id,
    arg_min(organization, preference) as organization,
    arg_min(source, preference) as organization_source
from claims
where organization is not null
group by contributor_id
