-- One row per known organization. An organization_id can change from one run to the next.
select row_number() over (order by organization)::integer as organization_id, organization
from affiliations
group by organization
