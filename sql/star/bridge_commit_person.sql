-- One row per commit, person and role. Nobody is a co-author of their own commit. Where a forge
-- says who merged it, that stands in the place of what git suggests.
--
-- Partition: repository
with in_git as (
    select distinct commit_id, people.contributor_id, role, merge_sha, merge_day
    from _parsed.commit_roles as roles
    inner join read_commits using (repo_key, sha)
    inner join read_identities as people
        on roles.repo_key = people.repo_key and roles.identity_key = people.identity_key
    anti join _parsed.tool_identities as tools
        on
            roles.repo_key = tools.repo_key
            and roles.identity_key = tools.identity_key
            and role != 'author'
),

credited as (
    select * from in_git
    where
        role != 'merger'
        or commit_id not in (select commit_id from forge_credits where role = 'merger')
    union by name
    select * from forge_credits
)

select commit_id, credited.contributor_id, role, merge_sha, merge_day
from credited
inner join fact_commit using (commit_id)
where
    credited.contributor_id is not null
    and (role != 'coauthor' or credited.contributor_id is distinct from fact_commit.contributor_id)
