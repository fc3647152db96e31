-- One row per organization that somebody belongs or belonged to.
with present as (
    select organization from employments
    union
    select organization from supplied_affiliations
),

confirmed as (
    select names.organization
    from domain_uses as uses
    inner join organization_names as names on uses.organization = written
    group by names.organization
    having count(distinct contributor_id) > 1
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
