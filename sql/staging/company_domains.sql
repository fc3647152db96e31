-- One row per company that the user gave by name, and whose domain its spelling or its people's
-- addresses show.
with names as (
    select * from company_spellings where not is_domain
),

users as (
    select organization as written, count(distinct contributor_id) as users
    from domain_uses
    group by organization
),

domains as (
    select written as domain, spelling, stem, coalesce(users, 0) as users
    from company_spellings
    left join users using (written)
    where is_domain
),

-- A roster without dates also covers earlier jobs, so only the addresses of the last year count.
addresses as (
    select distinct company_key, jobs.contributor_id, organization as domain
    from supplied_periods as jobs
    inner join names using (written)
    inner join domain_uses as uses
        on
            jobs.contributor_id = uses.contributor_id
            and day between coalesce(first_day, '-infinity') and coalesce(last_day, 'infinity')
    qualify day > max(day) over (partition by company_key, jobs.contributor_id) - interval 1 year
),

shared as (
    select
        company_key,
        domain,
        count(*) as people,
        2 * count(*) > sum(count(*)) over (partition by company_key)
        and 2 * count(*) > sum(count(*)) over (partition by domain) as is_usual
    from addresses
    where domain is not null
    group by company_key, domain
),

domain_letters as (
    select domain, unnest([spelling, stem]) as letters from domains
),

candidates as (
    select company_key, domain, 1 as strength
    from (select company_key, unnest([spelling, company_key]) as letters from names)
    inner join domain_letters using (letters)
    union all
    -- One person is enough if the domain is the name's first word or its initials.
    select company_key, domain, 2 as strength
    from names
    inner join shared using (company_key)
    inner join domains using (domain)
    where
        domains.stem in (split_part(words, ' ', 1), regexp_replace(words, '(\S)\S* ?', '\1', 'g'))
        or (people > 1 and is_usual and 3 * people >= users)
)

select
    company_key,
    arg_min(domain, (strength, -coalesce(people, 0), -users, domain)) as domain
from candidates
inner join domains using (domain)
left join shared using (company_key, domain)
group by company_key
