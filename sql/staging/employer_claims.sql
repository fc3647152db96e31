-- One row per person and period for which somebody or something names their employer. Where they
-- overlap, the lowest preference counts. An open end is infinite.
with first_months as (
    select contributor_id, min(month) as first_month from page_months group by contributor_id
),

-- A page gives today's employer, which goes back no further than the page, or than another job.
from_pages as (
    select
        own.contributor_id,
        names.organization,
        greatest(any_value(first_month), max(other.last_day) + 1) as first_day
    from page_totals as own
    inner join organization_names as names on own.organization = written
    left join first_months using (contributor_id)
    left join address_periods as other
        on own.contributor_id = other.contributor_id and names.organization != other.organization
    group by own.contributor_id, names.organization
),

-- So does the address that .mailmap gives somebody, or one on a commit without a date.
undated as (
    select contributor_id, min(organization) as organization, any_value(last_commit) as first_day
    from (
        select contributor_id, proper_organization as written
        from read_identities
        inner join _parsed.identity_organizations using (repo_key, identity_key)
        union all
        select contributor_id, organization as written from git_people
    )
    inner join organization_names using (written)
    anti join address_uses using (contributor_id)
    left join last_commits using (contributor_id)
    group by contributor_id
    having count(distinct organization) = 1
),

-- Where a roster dates somebody's time at an organization, no more of it is inferred.
inferred as (
    select *
    from (
        select *, 'page' as source, 2e9 as preference from from_pages
        union all
        select *, 'git' as source, 3e9 as preference from undated
    )
    anti join supplied_affiliations using (contributor_id, organization)
),

claims as (
    select * exclude (team) from supplied_affiliations
    union all by name
    select *, 'git' as source, 1e9 as preference from address_periods
    union all by name
    select * from inferred
)

select
    contributor_id,
    organization,
    coalesce(first_day, '-infinity') as first_day,
    coalesce(last_day, 'infinity') as last_day,
    claims.source,
    preference
from claims
inner join people using (contributor_id)
where (organization is not null or is_independent) and not is_bot
