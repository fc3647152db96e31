-- One row per repository and pair of people who work on the same files or share commits.
-- Everybody on a file or a commit is paired only with its first eight, so the work is linear.
--
-- Partition: repository
with humans as (
    select contributor_id, name from people where not is_bot
),

commits as (
    select commit_id, repo_id, contributor_id, credited_id, day, files
    from fact_commit
    semi join changed_repos using (repo_id)
    where is_counted
),

-- A commit to many files says little about each, and one to over 50 is a sweep.
work as (
    select
        repo_id,
        present_path_id,
        credited_id as contributor_id,
        count(*) as commits,
        sum(1000 // sqrt(files)::int) as points,
        min(day) as first_day,
        max(day) as last_day
    from fact_change_outcome
    inner join commits using (commit_id)
    where is_counted and files <= 50
    group by repo_id, present_path_id, credited_id
),

on_files as materialized (
    select
        *,
        count(*) over (partition by present_path_id) as crowd,
        row_number() over (
            partition by present_path_id order by points desc, last_day desc, name asc
        ) as place
    from work
    inner join humans using (contributor_id)
),

file_leads as (
    select * from on_files where place <= 8
),

-- One visit to a file that everybody changes, such as a change log, is no work together.
by_files as (
    select
        own.repo_id,
        own.contributor_id as one_id,
        other.contributor_id as other_id,
        1 as shared_files,
        0 as shared_commits,
        least(own.points, other.points) // (own.crowd - 1) as points,
        least(own.last_day, other.last_day) as last_day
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
    from commits
    where credited_id != contributor_id
),

on_commits as materialized (
    select
        repo_id,
        commit_id,
        credits.contributor_id,
        day,
        count(*) over (partition by commit_id) as crowd,
        row_number() over (partition by commit_id order by bool_or(is_author) desc, name) as place
    from credits
    inner join humans on credits.contributor_id = humans.contributor_id
    inner join commits using (commit_id)
    group by repo_id, commit_id, credits.contributor_id, name, day
),

commit_leads as (
    select * from on_commits where place <= 8
),

by_commits as (
    select
        own.repo_id,
        own.contributor_id as one_id,
        other.contributor_id as other_id,
        0 as shared_files,
        1 as shared_commits,
        1000 // (own.crowd - 1) as points,
        own.day as last_day
    from on_commits as own
    inner join commit_leads as other using (commit_id)
    where own.place > other.place
),

pairs as (
    select * from by_files
    union all
    select * from by_commits
)

select
    repo_id,
    one_id,
    other_id,
    sum(shared_files)::integer as shared_files,
    sum(shared_commits)::integer as shared_commits,
    sum(points)::bigint as points,
    max(last_day) as last_day
from pairs
group by repo_id, one_id, other_id
