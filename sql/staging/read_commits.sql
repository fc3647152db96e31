-- One row per non-merge commit of a repository that has changed, with its author's identity.
with authors as (
    select repo_key, sha, identity_key from _parsed.commit_roles where role = 'author'
)

select
    id_in(repo_id, sha) as commit_id,
    repo_id,
    repo_key,
    sha,
    position,
    commit_key,
    has_details,
    case when has_details then coalesce(corrected.day, own.day) end as day,
    date_trunc('month', coalesce(corrected.day, own.day))::date as month,
    own.authored_at,
    own.committed_at,
    is_ignored_revision,
    identity_key,
    capture_id,
    contributor_id
from _kept.reading_commits as own
inner join read_repos using (repo_key)
semi join changed_repos using (repo_id)
left join _parsed.clock_corrections as corrected using (repo_key, sha)
left join authors using (repo_key, sha)
left join read_identities using (repo_key, repo_id, identity_key)
where not is_merge
