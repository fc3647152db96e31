-- One row per repository and person: a hash of the commits there that their summary can tell of.
--
-- Partition: repository
with prep_1 as (from fact_commit semi join changed_repos using (repo_id)),

skills as (
    select commit_id, sum(hash(skill_id)) as skills
    from bridge_commit_skill
    semi join prep_1 using (commit_id)
    group by commit_id
),

commits as (
    select
        commit_id,
        repo_id,
        credited_id,
        hash(commit_id, contributor_id, credited_id, day, month, work, kind, is_counted) as facts,
        hash(facts, clause, area, is_fix, weight, piece_id, skills) as story
    from fact_commit
    semi join changed_repos using (repo_id)
    inner join fact_commit_story using (commit_id, repo_id)
    left join skills using (commit_id)
),

parts as (
    select repo_id, credited_id as contributor_id, story as stamp from commits
    union all
    select
        repo_id,
        contributor_id,
        hash(case when role = 'author' then story else facts end, role) as stamp
    from bridge_commit_person
    inner join commits using (commit_id)
    union all
    select repo_id, contributor_id, hash(fact_duty) as stamp
    from fact_duty
    semi join changed_repos using (repo_id)
)

select repo_id, contributor_id, sum(stamp) as stamp
from parts
where contributor_id is not null
group by repo_id, contributor_id
