-- One row per person, moment and domain, of those that could be an organization's.
-- A squashed commit has a no-reply author, so its sign-off is often the only sign of an employer.
select
    contributor_id,
    case when credit = 'committer' then committed_at else authored_at end as used_at,
    organization
from _kept.reading_commit_people
inner join _parsed.identity_organizations using (repo_key, identity_key)
inner join _parsed.identity_owners using (repo_key, identity_key)
inner join _kept.reading_commits using (repo_key, sha)
semi join read_repos using (repo_key)
where
    credit in ('author', 'committer', 'co-authored-by', 'signed-off-by')
    and is_present
    and organization is not null
    and used_at is not null
union
select contributor_id, month::timestamp as used_at, organization
from profile_commits
inner join _parsed.git_profiles using (capture_id)
where organization is not null and month is not null
