-- One row per person read from git and other person who works on the same files or shares commits.
-- Everybody on a file or a commit is paired only with its first eight, so the work is linear.
with people as (
    select contributor_id, name from git_identities where not is_bot
),

-- A commit to many files says little about each, and one to over 50 is a sweep.
work as (
    select
        present_path_id,
        credited_id as contributor_id,
        count(*) as commits,
        sum(1000 // sqrt(files)::int) as points,
        min(day) as first_day,
        max(day) as last_day
    from fact_change_outcome
    inner join fact_commit using (commit_id)
    where fact_change_outcome.is_counted and files <= 50
    group by present_path_id, credited_id
),

on_files as materialized (
    select
        *,
        count(*) over (partition by present_path_id) as crowd,
        row_number() over (
            partition by present_path_id order by points desc, last_day desc, name asc
        ) as place
    from work
    inner join people using (contributor_id)
),

file_leads as (
    select * from on_files where place <= 8
),

-- One visit to a file that everybody changes, such as a change log, is no work together.
by_files as (
    select
        own.contributor_id as one_id,
        other.contributor_id as other_id,
        1 as shared_files,
        0 as shared_commits,
        least(own.points, other.points) // (own.crowd - 1) as points
    from on_files as own
    inner join file_leads as other using (present_path_id)
    where
        own.place > other.place
        and (own.crowd <= 10 or least(own.commits, other.commits) > 1)
        and own.first_day <= other.last_day + 365
        and other.first_day <= own.last_day + 365
),

credits as (
    select commit_id, contributor_id, role = 'author' as is_author
    from bridge_commit_person
    where role not in ('committer', 'merger')
    union all
    select commit_id, credited_id, true as is_author
    from fact_commit
    where credited_id != contributor_id
),

on_commits as materialized (
    select
        commit_key,
        credits.contributor_id,
        count(*) over (partition by commit_key) as crowd,
        row_number() over (partition by commit_key order by bool_or(is_author) desc, name) as place
    from credits
    inner join people on credits.contributor_id = people.contributor_id
    inner join fact_commit using (commit_id)
    group by commit_key, credits.contributor_id, name
),

commit_leads as (
    select * from on_commits where place <= 8
),

by_commits as (
    select
        own.contributor_id as one_id,
        other.contributor_id as other_id,
        0 as shared_files,
        1 as shared_commits,
        1000 // (own.crowd - 1) as points
    from on_commits as own
    inner join commit_leads as other using (commit_key)
    where own.place > other.place
),

pairs as (
    select * from by_files
    union all
    select * from by_commits
),

both_ways as (
    select unnest([one_id, other_id]) as contributor_id, unnest([other_id, one_id]) as member_id, *
    from pairs
)

select
    contributor_id,
    member_id,
    sum(shared_files)::integer as shared_files,
    sum(shared_commits)::integer as shared_commits,
    sum(points)::bigint as points
from both_ways
group by contributor_id, member_id
