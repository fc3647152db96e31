-- One row per repository in `derived_repos`.
with sizes as (
    select repo_key, count(*) as commits
    from _kept.reading_commits
    semi join derived_repos using (repo_key)
    where not is_merge
    group by repo_key
)

select
    repo_key,
    repo,
    read_at,
    is_shallow,
    since,
    until,
    url,
    commits,
    head is not null as has_details
from _kept.reading_repository
semi join derived_repos using (repo_key)
left join sizes using (repo_key)
