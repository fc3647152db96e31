-- One row per person and hashed address, login or name that a roster could know them by.
with owned as (
    select capture_id, contributor_id
    from bridge_contributor_capture
    where exists (from _kept.roster)
),

written as (
    select contributor_id, name, login, address_key
    from _kept.reading_identities
    inner join _parsed.identity_owners using (repo_key, identity_key)
    where is_present and exists (from _kept.roster)
),

names as (
    select contributor_id, name from written
    union
    select contributor_id, name from _parsed.git_profiles inner join owned using (capture_id)
    union
    select contributor_id, name from _parsed.contributors inner join owned using (capture_id)
)

select contributor_id, 'address' as matched_by, unnest(address_keys) as key
from _parsed.git_profiles
inner join owned using (capture_id)
union
select contributor_id, 'address' as matched_by, address_key as key from written
union
select contributor_id, 'login' as matched_by, md5(login) as key from written
union
select contributor_id, 'name' as matched_by, _kept.roster_name_key(name) as key from names
