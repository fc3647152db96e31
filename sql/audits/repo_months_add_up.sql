-- Fails with each month whose commits by repository do not add up to the month's commits.
with both_sides as (
    select contributor_id, month, commits from fact_contributor_month
    union all
    select contributor_id, month, -commits as commits from fact_repo_month
)

select 'fact_repo_month' as fault
from both_sides
group by contributor_id, month
having sum(commits) != 0
