-- One row per commit, file, person and role: who wrote, reviewed or merged what, and when. Moving,
-- importing, generating, reformatting, reverting and releasing show no knowledge, and nor does
-- anything that a bot does or writes. An agent's commit counts for its director.
--
-- Partition: repository
with commits as (
    select commit_id, repo_id, sha, day, credited_id, credited_id = contributor_id as is_own
    from fact_commit
    semi join changed_repos using (repo_id)
    where not is_automated and coalesce(work, '') not in ('revert', 'release', 'style')
),

carried as (
    select repo_id, sha, path_id
    from _parsed.carried_changes
    inner join read_repos using (repo_key)
    inner join dim_path using (repo_id, path)
),

written as (
    select
        commit_id,
        present_path_id as path_id,
        1 / count(*) over (partition by commit_id) as share,
        sum(counted_added + counted_deleted) as changed_lines,
        sum(surviving_lines) as surviving_lines
    from fact_change_outcome as outcomes
    inner join commits using (commit_id)
    inner join fact_file_change using (commit_id, path_id)
    anti join carried using (repo_id, sha, path_id)
    inner join dim_path as present on present_path_id = present.path_id
    where outcomes.is_counted and present.role in ('code', 'test', 'docs', 'config')
    group by commit_id, present_path_id
),

parts as (
    select
        repo_id,
        commit_id,
        credited_id as contributor_id,
        case when is_own then 'author' else 'director' end as role,
        day
    from commits
    union all by name
    select
        repo_id, commit_id, contributor_id, role, merge_sha, coalesce(merge_day, day) as day
    from bridge_commit_person
    inner join commits using (commit_id)
    where role in ('coauthor', 'reviewer', 'merger') and contributor_id is distinct from credited_id
)

select
    repo_id,
    commit_id,
    path_id,
    contributor_id,
    role,
    day,
    coalesce(id_in(repo_id, merge_sha), commit_id) as act_id,
    share,
    changed_lines,
    case when role in ('author', 'director') then surviving_lines end as surviving_lines
from parts
inner join written using (commit_id)
inner join people using (contributor_id)
where not is_bot
