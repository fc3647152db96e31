-- One row per capture from git and identity of it, with what a later reading could know it by.
-- An identity that only signs or commits has no capture, so it goes with its owner's first.
with first_captures as (
    select contributor_id, min(capture_id) as capture_id
    from _parsed.identity_owners
    inner join _kept.reading_captures using (repo_key, identity_key)
    group by contributor_id
),

facts as (
    select own.*, forks.* exclude (repo_key, identity_key)
    from _kept.reading_identities as own
    left join _parsed.identity_forks as forks using (repo_key, identity_key)
    union all by name
    select * exclude (pair_key, place) from _parsed.pair_members
),

owned as (
    select repo_key, identity_key, capture_id from _kept.reading_captures
    union all
    select repo_key, identity_key, capture_id
    from _parsed.identity_owners
    anti join _kept.reading_captures using (repo_key, identity_key)
    inner join first_captures using (contributor_id)
)

-- One whose capture is a kept text has no key that lasts: the next such text gets another.
select
    * replace (
        case when capture_id not in (select capture_id from _kept.captures) then identity_key end
            as identity_key
    )
from owned
inner join facts using (repo_key, identity_key)
