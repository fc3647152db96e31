-- One row for the repository with the id $1: what `remove` would take out.
with chosen as (
    select repo from dim_repo where repo_id = $1
),

-- Of two namesakes, one is shown with a suffix. Its identities tell which key is whose.
known as (
    select repo_key
    from _parsed.identities
    where capture_id in (select capture_id from dim_identity where repo_id = $1)
    union
    select repo_key
    from _parsed.repositories
    where source not in ('git', 'page') and lower(repo) in (select lower(repo) from chosen)
),

-- An earlier reading under another key would count again once this one is gone.
same_name as (
    select repo_key, lower(repo) as lower_repo
    from _parsed.repositories
    where source = 'git'
    qualify bool_or(repo_key in (from known)) over (partition by lower_repo)
),

repo_keys as (
    select repo_key from known
    union
    select repo_key
    from _kept.reading_commits
    inner join same_name using (repo_key)
    where not is_merge
    qualify bool_or(repo_key in (from known)) over (partition by lower_repo, commit_key)
),

only_here as (
    select contributor_id
    from bridge_contributor_capture
    inner join _parsed.identities as identities using (capture_id)
    where identities.is_current
    group by contributor_id
    having bool_and(coalesce(repo_key in (from repo_keys), false))
)

select
    repo,
    (select list(repo_key order by repo_key) from repo_keys) as repo_keys,
    (select count(*) from fact_commit where repo_id = $1) as commits,
    (select count(*) from only_here) as people,
    lower(repo) in (select lower(repo) from _parsed.repositories where source = 'page')
        as is_on_pages
from chosen
