-- One row per commit with an organization: the credited person's at the time.
-- The user's word comes first, then the commit's address, then what can be inferred.
with supplied as (
    select commit_id, arg_min(supplied.organization, preference) as organization
    from credited_commits
    inner join supplied_affiliations as supplied using (contributor_id)
    where
        (first_day is null or first_day <= day) and (last_day is null or day <= last_day)
        and supplied.organization is not null
    group by commit_id
),

-- Addresses of two organizations at one moment settle nothing.
uses as (
    select
        contributor_id,
        used_at,
        case when count(*) = 1 then min(organization) end as organization
    from address_uses
    group by contributor_id, used_at
),

in_the_midst as (
    select commit_id, own.contributor_id, earlier.organization
    from credited_commits as own
    asof inner join uses as earlier
        on own.contributor_id = earlier.contributor_id and own.authored_at >= earlier.used_at
    asof inner join uses as later
        on own.contributor_id = later.contributor_id and own.authored_at <= later.used_at
    where
        earlier.organization = later.organization
        and later.used_at <= earlier.used_at + interval 3 year
),

-- A page has no dates for its organization, so it speaks only for the months that it shows.
by_page as (
    select commit_id, contributor_id, page_totals.organization
    from credited_commits
    inner join page_totals using (contributor_id)
    semi join page_months
        on credited_commits.contributor_id = page_months.contributor_id and day >= page_months.month
    anti join uses using (contributor_id)
),

-- Where a roster dates somebody's time at an organization, no more of it is inferred.
inferred as (
    select commit_id, organization
    from (
        select * from in_the_midst
        union all
        select * from by_page
    )
    anti join supplied_affiliations using (contributor_id, organization)
)

select
    commit_id,
    contributor_id,
    day,
    coalesce(supplied.organization, own.organization, inferred.organization) as organization,
    supplied.organization is null and own.organization is null as is_inferred
from credited_commits as own
left join supplied using (commit_id)
left join inferred using (commit_id)
where coalesce(supplied.organization, own.organization, inferred.organization) is not null
