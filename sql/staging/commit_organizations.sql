-- One row per commit with an organization: that of its author's address.
with authors as (
    select commit_id, capture_id from read_commits
    union all
    select commit_id, capture_id from profile_commits where role = 'author'
)

select commit_id, min(organization) as organization, false as is_inferred
from authors
inner join _parsed.git_profiles using (capture_id)
semi join dim_organization using (organization)
group by commit_id
