-- One row per repository and pull request.
--
-- Partition: repository
with requests as (
    select * from credited_items where kind = 'pull'
),

contents as (
    select
        repo_id,
        number,
        count(*) as landed_commits,
        min(ai_tool) as declared_tool,
        max(ai_role) as declared_role
    from request_commits
    inner join fact_commit using (commit_id, repo_id)
    group by all
),

-- When each person's first work reached the repository.
arrivals as (
    select repo_id, contributor_id, min(arrived_at) as first_arrival
    from (
        select repo_id, contributor_id, merged_at as arrived_at from requests
        union all
        select repo_id, credited_id, coalesce(closed_at, committed_at) as arrived_at
        from fact_commit
        semi join forge_repos using (repo_id)
        semi join changed_repos using (repo_id)
        left join request_commits using (commit_id, repo_id)
        left join requests using (repo_id, number)
    )
    group by all
),

mergers as (
    select repo_id, account_key as merger_key, contributor_id as merged_by_id from forge_people
)

select
    repo_id,
    number,
    contributor_id,
    opened_by_id,
    title,
    labels,
    state,
    coalesce(state = 'merged' and base_branch = default_branch, false)
    or (repo_id, number) in (select (repo_id, number) from request_traces where is_whole)
        as is_landed,
    is_draft,
    base_branch,
    opened_at,
    ready_at,
    first_response_at,
    first_review_at,
    merged_at,
    closed_at,
    waiting_since,
    merged_by_id,
    merge_sha,
    lines_added,
    lines_deleted,
    coalesce(landed_commits, 0) as landed_commits,
    hours_to_first_response,
    hours_to_first_review,
    epoch(merged_at - opened_at) / 3600 as hours_to_merge,
    case when first_review_at <= merged_at then epoch(merged_at - first_review_at) / 3600 end
        as hours_from_review_to_merge,
    is_automated,
    case when contributor_id is not null then coalesce(first_arrival > opened_at, true) end
        as is_newcomer,
    coalesce(ai_tool, declared_tool) as ai_tool,
    case
        when requests.ai_tool is not null then 'authored'
        when landed_commits > 0 then coalesce(declared_role, 'none')
    end as ai_role
from requests
inner join request_waits using (repo_id, number)
left join contents using (repo_id, number)
left join arrivals using (repo_id, contributor_id)
left join mergers using (repo_id, merger_key)
