-- One row per git capture. Only the latest reading of a repository is current.
create or replace temp table git_readings as
with last_read as (
    select
        capture_id,
        repo,
        lower(repo) as lower_repo,
        repo_key,
        max(captured_at) as read_at,
        capture_id not in (select capture_id from _kept.reading_captures) as is_from_file
    from _parsed.git_profiles
    inner join _kept.sightings using (capture_id)
    group by capture_id, repo, repo_key
),

latest as (
    select *
    from last_read
    -- A reading outranks version 1 files of its own time, and stands even if it credits nobody.
    anti join _kept.reading_repository as reading
        on
            last_read.repo_key = reading.repo_key
            and last_read.read_at < reading.read_at + to_microseconds(is_from_file::integer)
    anti join _kept.erased_readings as erased
        on last_read.repo_key = erased.repo_key and last_read.read_at < erased.read_at
    qualify read_at = max(read_at) over (partition by repo_key)
),

-- Two keys under one name are one repository if they share a commit, and namesakes if not.
shared_names as (
    select lower_repo from latest group by lower_repo having min(repo_key) != max(repo_key)
),

commits_of_namesakes as (
    select lower_repo, repo_key, read_at, commit_key
    from _parsed.git_commits
    inner join latest using (capture_id)
    semi join shared_names using (lower_repo)
),

replaced as (
    select repo_key
    from commits_of_namesakes
    qualify read_at < max(read_at) over (partition by lower_repo, commit_key)
),

standing as (
    select
        capture_id,
        if(
            repo_key = min(repo_key) over (partition by lower_repo),
            repo,
            repo || '-' || repo_key[:6]
        ) as repo
    from latest
    anti join replaced using (repo_key)
)

select capture_id, repo_key, is_from_file, standing.repo, standing.repo is not null as is_current
from last_read
left join standing using (capture_id)
