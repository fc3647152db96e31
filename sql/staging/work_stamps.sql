-- One row per repository and person: a hash of the commits there that their summary can tell of.
--
-- Partition: repository
with commits as (
    select commit_id, repo_id, credited_id, hash(fact_commit, commit_work) as stamp
    from fact_commit
    semi join changed_repos using (repo_id)
    left join read_repos using (repo_id)
    left join _parsed.commit_work using (repo_key, sha)
),

parts as (
    select repo_id, credited_id as contributor_id, stamp from commits
    union all
    select repo_id, contributor_id, hash(stamp, role)
    from bridge_commit_person
    inner join commits using (commit_id)
)

select repo_id, contributor_id, sum(stamp) as stamp
from parts
where contributor_id is not null
group by repo_id, contributor_id
