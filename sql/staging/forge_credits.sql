-- One row per commit and person who reviewed or merged its pull request on a forge.
select commit_id, contributor_id, 'reviewer' as role
from request_commits
inner join fact_review using (repo_id, number)
where is_response and contributor_id is not null
union by name
-- A program's merge says nothing of who decided it, where git may.
select
    commit_id,
    merged_by_id as contributor_id,
    'merger' as role,
    coalesce(merge_sha, min(sha) over (partition by repo_id, number)) as merge_sha,
    merged_at::date as merge_day
from request_commits
inner join fact_pull_request using (repo_id, number)
inner join people on merged_by_id = people.contributor_id
where not is_bot
