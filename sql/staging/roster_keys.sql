-- One row per person and hashed address, login or name that a roster could know them by.
with owned as (
    select capture_id, contributor_id
    from bridge_contributor_capture
    where exists (from _kept.roster)
),

identities as (
    select contributor_id, name, written_name, login, fork_owner, address_key, address_keys
    from _parsed.identities
    inner join owned using (capture_id)
    union all by name
    select contributor_id, written_name, login, address_key
    from _parsed.identities
    inner join _parsed.identity_owners using (repo_key, identity_key)
    where capture_id is null and is_present and exists (from _kept.roster)
),

names as (
    select distinct
        contributor_id,
        unnest([name, written_name, regexp_replace(name, ' \pL\.? ', ' ')]) as name
    from identities
)

select contributor_id, 'address' as matched_by, unnest(address_keys) as key from identities
union
select contributor_id, 'address' as matched_by, address_key as key from identities
union
select contributor_id, 'login' as matched_by, md5(login) as key from identities
union
-- A fork also sends in other people's commits, so it is their login only if they go by it.
select contributor_id, 'login' as matched_by, md5(fork_owner) as key
from identities
where (contributor_id, fork_owner) in (
    select (contributor_id, replace(lower(name), ' ', '')) from names
)
union
select contributor_id, 'name' as matched_by, _kept.roster_name_key(name) as key from names
union
-- Somebody who writes the marks is not known by the same name without them.
select contributor_id, 'name' as matched_by, _kept.roster_marked_key(name) as key from names
qualify
    name != strip_accents(name)
    or bool_and(name = strip_accents(name))
        over (partition by contributor_id, _kept.roster_name_key(name))
