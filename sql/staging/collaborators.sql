-- One row per person and other person who works on the same files or shares commits, anywhere.
with both_ways as (
    select unnest([one_id, other_id]) as contributor_id, unnest([other_id, one_id]) as member_id, *
    from git_collaborations
)

select
    contributor_id,
    member_id,
    sum(shared_files)::integer as shared_files,
    sum(shared_commits)::integer as shared_commits,
    sum(points)::bigint as points,
    max(last_day) as last_shared_day,
    last_shared_day > max(last_shared_day) over (partition by contributor_id) - 365 as is_recent
from both_ways
group by contributor_id, member_id
