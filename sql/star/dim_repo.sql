-- One row per repository. Names that differ only in case are one, under the repository's own
-- spelling, or else the commonest on pages.
with spellings as (
    select repo_id, repo, bool_or(is_own) as is_its_own, count(*) as uses
    from (
        select repo_id, repo, false as is_own from page_cards
        union all
        select repo_id, repo, true as is_own from standing_repos where source != 'page'
    )
    group by repo_id, repo
    qualify
        row_number() over (partition by repo_id order by is_its_own desc, uses desc, repo asc) = 1
),

loaded as (
    select
        repo_id,
        count(contributor_id) as commits,
        max(day) as as_of,
        max(day) filter (not is_automated) as last_written
    from fact_commit
    group by repo_id
),

worked as (
    select repo_id, max(day) as last_worked
    from fact_work
    inner join people using (contributor_id)
    where not is_bot
    group by repo_id
),

readings as (
    select
        repo_id,
        url,
        greatest(standing_repos.commits - coalesce(loaded.commits, 0), 0) as missing_commits,
        is_shallow or since is not null or until is not null
        or missing_commits > 0 as is_partly_read
    from standing_repos
    left join loaded using (repo_id)
    where source = 'git'
)

select
    repo_id,
    repo,
    regexp_extract(repo, '^(.*)/', 1) as owner,
    regexp_extract(repo, '[^/]*$') as repo_name,
    is_partly_read is not null as is_read_from_git,
    coalesce(is_partly_read, false) as is_partly_read,
    coalesce(missing_commits, 0) as missing_commits,
    as_of,
    -- The commits of forgotten people were work too.
    greatest(last_written, last_worked) as last_work_day,
    coalesce(last_work_day, as_of) <= newest_day.newest_day - active_time as is_dormant,
    url
from spellings
cross join newest_day
left join loaded using (repo_id)
left join worked using (repo_id)
left join readings using (repo_id)
order by repo_id
