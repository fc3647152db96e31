-- One row per person's identity in a repository's latest reading, from git or a forge.
select
    capture_id,
    contributor_id,
    repo_id,
    repo_key,
    repo,
    name,
    organization,
    captured_at,
    recency,
    coalesce(has_details, false) as has_details,
    is_shallow is true or repos.since is not null or repos.until is not null as is_partly_read
from _parsed.identities
inner join standing_repos as repos using (source, repo_key)
inner join bridge_contributor_capture using (capture_id, source, is_current)
where is_current
