-- One row per way of writing an organization, with its one name: a domain if one is known.
with recursive users as (
    select written, stem, contributor_id, count(*) over (partition by written) as people
    from domain_uses
    inner join company_spellings on organization = written
    group by written, stem, contributor_id
),

-- acme.com and acme.de are one company if somebody has an address at both.
siblings as (
    select
        own.written as domain,
        arg_min(other.written, (-other.people, other.written)) as main_domain
    from users as own
    inner join users as other using (stem, contributor_id)
    group by own.written
),

named as (
    select
        written,
        is_domain,
        arg_min(written, (written = lower(written), length(written), written))
            over (partition by company_key, is_domain) as shortest_name,
        case when is_domain then written else domain end as domain
    from company_spellings
    left join company_domains using (company_key)
),

found as (
    select
        written,
        is_domain,
        coalesce(main_domain, domain, shortest_name) as organization,
        domain is not null as has_domain
    from named
    left join siblings using (domain)
),

declared as (
    select decision_id, place, found.organization, has_domain
    from (
        select decision_id, unnest(names) as written, generate_subscripts(names, 1) as place
        from (
            select decision_id, list_prepend(organization, other_organizations) as names
            from _kept.decisions
            where kind = 'company' and undone_at is null
        )
    )
    inner join found using (written)
),

linked as (
    select organization, organization as other from declared
    union
    select linked.organization, beside.organization as other
    from linked
    inner join declared as own on linked.other = own.organization
    inner join declared as beside using (decision_id)
),

-- Of those that `company` made one, the first domain of the last decision gives the name.
chosen as (
    select linked.organization, arg_min(other, (not has_domain, -decision_id, place)) as one_name
    from linked
    inner join declared on other = declared.organization
    group by linked.organization
)

select
    written,
    is_domain,
    coalesce(one_name, organization) as organization,
    one_name is not null as is_declared
from found
left join chosen using (organization)
