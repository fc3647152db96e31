-- One row per source and repository that counts, in `standing_repos`, with its id and final name.
create or replace temp table named_repos as
with credited as (
    select source, repo_key from _parsed.identities where is_current and capture_id is not null
),

readings as (
    select repo_key, repo, lower(repo) as lower_repo, read_at
    from _parsed.repositories
    semi join credited using (source, repo_key)
    where source = 'git'
),

-- Two keys under one name are one repository if they share a commit, and namesakes if not.
namesakes as (
    select * from readings qualify count(*) over (partition by lower_repo) > 1
),

replaced as (
    select repo_key
    from _kept.reading_commits
    inner join namesakes using (repo_key)
    where not is_merge
    qualify read_at < max(read_at) over (partition by lower_repo, commit_key)
),

git_names as (
    select
        repo_key,
        case
            when repo_key = min(repo_key) over (partition by lower_repo) then repo
            else repo || '-' || repo_key[:6]
        end as repo
    from readings
    anti join replaced using (repo_key)
)

select own.* replace (coalesce(git_names.repo, own.repo) as repo)
from _parsed.repositories as own
left join git_names using (repo_key)
where source != 'git' or git_names.repo is not null;

insert into _kept.repo_ids
with new_repos as (
    select lower(repo) as lower_repo from named_repos
    except
    select lower_repo from _kept.repo_ids
)

select
    (select coalesce(max(repo_id), 0) from _kept.repo_ids)
    + row_number() over (order by lower_repo) as repo_id,
    lower_repo
from new_repos;

create or replace temp table standing_repos as
select named_repos.*, repo_id
from named_repos
inner join _kept.repo_ids on lower(repo) = lower_repo;
