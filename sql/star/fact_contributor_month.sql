-- One row per person and month with commits: from pages if the person has any, else from git.
select
    months.*,
    case when last_day >= month then organization_id end as organization_id
from page_months as months
asof left join employments as jobs
    on months.contributor_id = jobs.contributor_id and last_day(month) >= first_day
left join dim_organization using (organization)
union all by name
select * from git_months left join git_narratives using (contributor_id, month)
