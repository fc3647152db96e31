-- One row per commit that a pull request brought to the default branch. A commit that is in several
-- belongs to the first that was merged, so that its work counts once.
with landed as (
    select * from request_traces qualify bool_or(is_whole) over (partition by repo_id, number)
),

requests as (
    select * from opened_items where kind = 'pull'
)

select commit_id, repo_id, sha, number
from landed
inner join read_commits using (repo_id, sha)
inner join requests using (repo_id, number)
qualify row_number() over (partition by commit_id order by state != 'merged', closed_at, number) = 1
