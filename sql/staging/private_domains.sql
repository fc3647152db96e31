-- One row per domain that is one person's own, whatever its name: nobody else uses it, and in three
-- months or more they used it beside the domain of an organization with other people.
with months as (
    select distinct contributor_id, organization, date_trunc('month', day) as month
    from domain_uses
    where organization is not null and day is not null
),

sizes as (
    select organization, count(distinct contributor_id) as people from months group by organization
),

sized as (
    select * from months inner join sizes using (organization)
)

select own.organization
from sized as own
inner join sized as shared using (contributor_id, month)
where own.people = 1 and shared.people > 1
group by own.organization
having count(distinct month) >= 3
