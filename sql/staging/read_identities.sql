-- One row per identity in a standing reading. Somebody who only committed others' work is no
-- contributor, unless they share an address with one.
with owned as (
    select repo_key, identity_key, capture_id, contributor_id
    from _kept.reading_captures
    inner join bridge_contributor_capture using (capture_id)
),

identities as (
    select repo_key, repo_id, identity_key, address_keys[1] as address, capture_id, contributor_id
    from _kept.reading_identities
    inner join read_repos using (repo_key)
    left join owned using (repo_key, identity_key)
),

addresses as (
    select address, min(contributor_id) as contributor_id
    from identities
    group by address
    having count(distinct contributor_id) = 1
)

select
    repo_key,
    repo_id,
    identity_key,
    capture_id,
    coalesce(identities.contributor_id, addresses.contributor_id) as contributor_id
from identities
left join addresses using (address)
