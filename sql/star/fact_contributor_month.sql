-- One row per person and active month: from pages if the person has any, else from git.
select * from page_months
union all by name
select * from git_months left join git_narratives using (contributor_id, month)
