-- One row per identity in a standing reading. One that only committed or signed others' work has no
-- capture, and a contributor only if evidence joins it to one.
with owned as (
    select repo_key, identity_key, capture_id, contributor_id
    from _kept.reading_captures
    inner join bridge_contributor_capture using (capture_id)
),

joined as (
    select repo_key, identity_key, contributor_id from _parsed.identity_owners where is_present
)

select
    repo_key,
    repo_id,
    identity_key,
    capture_id,
    coalesce(owned.contributor_id, joined.contributor_id) as contributor_id
from _kept.reading_identities
inner join read_repos using (repo_key)
left join owned using (repo_key, identity_key)
left join joined using (repo_key, identity_key)
