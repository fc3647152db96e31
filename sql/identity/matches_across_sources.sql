-- One row per git capture and group of pages that have a name and a repository in common, where the
-- name can be any of the person's. Replaced readings count too: a narrower one does not take back
-- what an earlier one showed.
with git as (
    select
        capture_id as git_capture_id,
        coalesce(person, capture_id) as person,
        name,
        name_key,
        months,
        lower(repo) as git_repo
    from _parsed.identities
    inner join _parsed.repositories using (source, repo_key)
    left join joined_groups on capture_id = group_id
    where capture_id is not null
),

namesakes as (
    select distinct person, pages.capture_id, pages.name
    from _parsed.contributors as pages
    inner join git using (name_key)
),

page_repos as (
    select capture_id, lower(repo) as lower_repo
    from _parsed.repos
    semi join namesakes using (capture_id)
    union
    select capture_id, lower(unnest(mentions)) as lower_repo
    from _parsed.contributors
    semi join namesakes using (capture_id)
),

pairs as (
    select git_capture_id, capture_id, git.name as git_name, namesakes.name as page_name
    from namesakes
    inner join git using (person)
    inner join page_repos using (capture_id)
    -- A clone with no remote is named after its folder, and its owner is unknown.
    where git_repo in (lower_repo, 'local/' || split_part(lower_repo, '/', -1))
),

in_one_month as (
    select git_capture_id, capture_id
    from (select git_capture_id, unnest(months) as month from git)
    inner join pairs using (git_capture_id)
    semi join _parsed.commits_per_month using (capture_id, month)
)

select
    git_capture_id,
    group_id,
    bool_or((git_capture_id, capture_id) in (from in_one_month)) as has_common_month,
    min(git_name) as git_name,
    min(page_name) as page_name
from pairs
inner join _parsed.groups using (capture_id)
group by git_capture_id, group_id
order by git_capture_id, group_id
