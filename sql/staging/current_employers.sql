-- One row per person whose timeline ends with an employer, unless they have committed since.
select
    contributor_id,
    arg_max_null(organization, first_day) as organization,
    arg_max(case source when 'roster' then 'user' else source end, first_day) as organization_source
from employments
left join last_commits using (contributor_id)
where coalesce(last_day >= last_commit, true)
group by contributor_id
