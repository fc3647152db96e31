-- One row per url or e-mail address that several groups have: they are one person.
with addresses as (
    select 'url ' || url as address, group_id, capture_id
    from _kept.sightings
    inner join _parsed.groups using (capture_id)
    where url is not null
    union all
    -- A corrected .mailmap takes back the addresses that an older reading joined.
    select
        unnest(if(is_current, address_keys, address_keys[:1])) as address,
        capture_id as group_id,
        capture_id
    from _parsed.git_profiles
    inner join git_readings using (capture_id)
),

shared as (
    select address
    from addresses
    group by address
    having min(group_id) != max(group_id)
)

select list(group_id order by content_hash) as group_ids
from addresses
semi join shared using (address)
inner join _kept.captures using (capture_id)
group by address
order by address
