-- One row per organization that somebody belongs or belonged to.
with present as (
    select organization from employments
    union
    select organization from supplied_affiliations
),

users as (
    select names.organization, list(distinct contributor_id) as people
    from domain_uses as uses
    inner join organization_names as names on uses.organization = written
    group by names.organization
),

-- Two who may be one person do not show that a domain is a company's.
doubtful as (
    select list_sort([own.contributor_id, other.contributor_id]) as people
    from git_doubts
    inner join person_ids as own using (person)
    inner join person_ids as other on git_doubts.other_person = other.person
),

confirmed as (
    select organization
    from users
    where length(people) > 1 and list_sort(people) not in (select people from doubtful)
    union
    select organization from supplied_affiliations
    union
    select organization
    from organization_names
    where is_declared or written in (select organization from page_totals)
)

select
    organization,
    coalesce(
        arg_min(written, (written = lower(written), length(written), written))
        filter (not is_domain),
        organization
    ) as company,
    list(written order by written) as spellings,
    organization in (select organization from confirmed where organization is not null)
        as is_confirmed
from organization_names
semi join present using (organization)
group by organization
