-- One row per person and day with an organization's address: the one on most of the day's commits.
-- Once a roster has ended somebody's time at an organization, its address no longer counts.
with ended as (
    select contributor_id, organization, max(coalesce(last_day, 'infinity')) as last_day
    from supplied_affiliations
    group by contributor_id, organization
)

select contributor_id, day, arg_min(organization, (-commits, organization)) as organization
from organization_uses
left join ended using (contributor_id, organization)
where day <= coalesce(last_day, 'infinity')
group by contributor_id, day
