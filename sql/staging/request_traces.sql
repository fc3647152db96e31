-- One row per finished pull request and commit of the default branch that holds some of its work.
-- `is_whole` says that the commit shows all of it to be there.
with requests as (
    select * from opened_items where kind = 'pull' and state != 'open'
),

history as materialized (
    select
        repo_id,
        sha,
        authored_at,
        committed_at,
        message,
        split_part(message, chr(10), 1) as subject
    from _kept.reading_commits
    inner join read_repos using (repo_key)
    semi join requests using (repo_id)
),

merge_commits as (
    select requests.repo_id, number, base_branch, sha
    from requests
    inner join history on requests.repo_id = history.repo_id and merge_sha = sha
),

-- A backport has the same commits as its original, but is for a branch that leads elsewhere.
for_trunk as (
    select * from requests
    where
        base_branch = default_branch
        or (repo_id, base_branch) in (select (repo_id, base_branch) from merge_commits)
),

listed as (
    select
        repo_id,
        number,
        sha,
        authored_at,
        subject_key,
        position = max(position) over (partition by repo_id, number) as is_last,
        count(*) over (partition by repo_id, number) as commits
    from _kept.forge_commits
    inner join for_trunk using (repo_key, number)
),

-- A rebase keeps a commit's author date and subject.
rebased as (
    select repo_id, sha, authored_at, md5(left(subject, 40)) as subject_key from history
),

-- A program that lands a request outside the forge names it in the commit, and then closes it.
mentions as (
    select
        repo_id,
        sha,
        committed_at,
        try_cast(unnest(regexp_extract_all(message, '(?:[\s(]#|/pulls?/)(\d+)', 1)) as integer)
            as number,
        list_concat(
            regexp_extract_all(subject, '\(#(\d+)\)$', 1),
            regexp_extract_all(message, '(?im)^(?:pr|pull.request)[\w -]*: \S*[/#](\d+)$', 1)
        ) as own_numbers
    from history
),

authors as (
    select repo_id, sha, contributor_id from read_commits
),

named as (
    select repo_id, number, sha
    from mentions
    inner join for_trunk using (repo_id, number)
    left join authors using (repo_id, sha)
    where
        state = 'closed'
        and committed_at between closed_at - interval 1 day and closed_at + interval 1 day
        -- Somebody else's commit may close a request by doing the job another way.
        and (list_contains(own_numbers, number::varchar) or contributor_id = opened_by_id)
),

found as (
    select repo_id, number, sha, is_last, commits from listed semi join history using (repo_id, sha)
    union
    select repo_id, number, rebased.sha, is_last, commits
    from listed
    inner join rebased using (repo_id, authored_at, subject_key)
),

traces as (
    select repo_id, number, sha, true as is_whole from merge_commits
    union all
    select repo_id, number, sha, true as is_whole from named
    union all
    -- Whoever lands it may drop or reword a few commits.
    select
        repo_id,
        number,
        sha,
        is_last and 2 * count(*) over (partition by repo_id, number) >= commits as is_whole
    from found
),

dated as (
    select repo_id, number, sha, state, opened_at, closed_at, bool_or(is_whole) as is_whole
    from traces
    inner join requests using (repo_id, number)
    group by all
)

-- What another request had brought in before this one was opened is not this one's work.
select repo_id, number, sha, is_whole
from dated
qualify
    state = 'merged'
    or coalesce(
        min(closed_at) filter (state = 'merged') over (partition by repo_id, sha) >= opened_at, true
    )
