-- One row per repository with a reading: how far back the reading goes.
with shallow as (
    select repo_key, sha, day
    from _kept.reading_commits
    inner join _kept.reading_repository using (repo_key)
    where is_shallow
),

with_parents as (
    select children.repo_key, children.sha
    from _kept.reading_parents as children
    inner join shallow on children.repo_key = shallow.repo_key and parent_sha = shallow.sha
),

-- A shallow clone is cut on each of its branches, so the newest cut decides.
cuts as (
    select repo_key, max(day) as cut_day
    from shallow
    anti join with_parents using (repo_key, sha)
    group by repo_key
),

lacking as (
    select distinct repo_key, path, true as is_lacking
    from _kept.reading_file_changes
    where hunks is null
),

held as (
    select repo_key, count(is_lacking) / count(*) as lacking_share
    from _parsed.file_roles
    left join lacking using (repo_key, path)
    where role in ('code', 'test', 'docs', 'config')
    group by repo_key
)

select
    repo_id,
    (as_of - interval 12 month)::date + 1 as recent_since,
    not is_shallow and since is null as has_whole_history,
    has_whole_history and until is null and coalesce(lacking_share, 0) <= 0.01 as has_all_lines,
    coalesce(
        (not is_shallow or cut_day < recent_since) and (since is null or since <= recent_since),
        false
    ) as has_whole_year
from read_repos
inner join _kept.reading_repository using (repo_key)
inner join dim_repo using (repo_id)
left join cuts using (repo_key)
left join held using (repo_key)
