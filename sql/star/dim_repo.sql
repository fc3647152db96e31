-- One row per repository. Names that differ only in case are one, under the commonest spelling.
with spellings as (
    select repo_id, repo, count(*) as uses
    from (
        select repo_id, repo from page_cards
        union all
        select repo_id, repo from git_people
    )
    group by repo_id, repo
    qualify row_number() over (partition by repo_id order by uses desc, repo asc) = 1
),

readings as (
    select
        repo_id,
        bool_or(is_shallow or since is not null or until is not null) as is_partly_read
    from git_people
    group by repo_id
)

select
    repo_id,
    repo,
    regexp_extract(repo, '^(.*)/', 1) as owner,
    regexp_extract(repo, '[^/]*$') as repo_name,
    is_partly_read is not null as is_read_from_git,
    coalesce(is_partly_read, false) as is_partly_read
from spellings
left join readings using (repo_id)
order by repo_id
