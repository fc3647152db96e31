-- One row per repository, person and day of work, with copies in rows of their own. Writing,
-- directing an agent, reviewing and merging are work. Every count of commits is a sum of this.
--
-- Partition: repository
with commits as (
    select * from fact_commit semi join changed_repos using (repo_id)
),

parts as (
    select commit_id, contributor_id, role, merge_day
    from bridge_commit_person
    where role != 'committer'
    union all by name
    select commit_id, credited_id as contributor_id, 'director' as role
    from commits
    where credited_id is distinct from contributor_id
),

-- A forge also shows the reviews and merges that brought no commit here, and each one's own day.
on_forges as (
    select repo_id, contributor_id, number, submitted_at::date as day, 'request reviewer' as role
    from fact_review
    semi join changed_repos using (repo_id)
    where is_response and contributor_id is not null
    union
    select repo_id, merged_by_id, number, merged_at::date as day, 'request merger' as role
    from fact_pull_request
    semi join changed_repos using (repo_id)
    where merged_by_id is not null
),

work as (
    select
        commits.* exclude (contributor_id, month, day),
        parts.contributor_id,
        role,
        coalesce(date_trunc('month', merge_day)::date, month) as month,
        coalesce(merge_day, day) as day
    from parts
    inner join commits using (commit_id)
    union all by name
    select *, date_trunc('month', day)::date as month, true as is_counted from on_forges
)

select
    repo_id,
    contributor_id,
    month,
    day,
    is_counted,
    min(organization_id) filter (role != 'merger' and contributor_id = credited_id)
        as organization_id,
    count(*) filter (role = 'author') as commits,
    count(*) filter (role = 'author' and kind = 'feature') as features,
    count(*) filter (role = 'author' and kind = 'fix') as fixes,
    sum(lines_added) filter (role = 'author') as lines_added,
    sum(lines_deleted) filter (role = 'author') as lines_deleted,
    count(ai_role) filter (role = 'author') as ai_assisted_commits,
    count(*) filter (role = 'director') as agent_commits,
    count(*) filter (role in ('author', 'director') and is_organization_inferred)
        as inferred_commits,
    count(*) filter (role = 'coauthor') as coauthored_commits,
    count(*) filter (role = 'reviewer') as reviewed_commits,
    count(*) filter (role = 'merger') as merged_commits,
    count(*) filter (role = 'request reviewer') as reviewed_requests,
    count(*) filter (role = 'request merger') as merged_requests
from work
group by all
