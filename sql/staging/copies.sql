-- One row per commit that is a copy of one in another repository, where it counts instead.
-- Two repositories share a history if a tenth of the smaller one's commits are in both: a patch or
-- two can be carried between strangers. The original is in the largest.
with commits as (
    select repo_id, sha, commit_key
    from _kept.reading_commits
    inner join read_repos using (repo_key)
    where not is_merge
),

sizes as (
    select repo_id, count(*) as size, row_number() over (order by size desc, lower_repo) as place
    from commits
    inner join _kept.repo_ids using (repo_id)
    group by repo_id, lower_repo
),

repeated as (
    select *
    from commits
    inner join sizes using (repo_id)
    where commit_key in (select commit_key from commits group by commit_key having count(*) > 1)
),

pairs as (
    select own.repo_id, own.sha, other.repo_id as other_repo_id, other.sha as other_sha, other.place
    from repeated as own
    inner join repeated as other using (commit_key)
    where other.place < own.place
    qualify 10 * count(*) over (partition by own.repo_id, other.repo_id) >= own.size
)

select
    repo_id,
    sha,
    arg_min(other_repo_id, place) as original_repo_id,
    arg_min(other_sha, place) as original_sha
from pairs
group by repo_id, sha
