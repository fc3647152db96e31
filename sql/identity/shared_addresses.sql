-- One row per set of groups that share a url or a placeholder's commit. They are one person.
with addresses as (
    select 'the same url' as evidence, url as address, group_id, capture_id
    from _kept.sightings
    inner join _parsed.groups using (capture_id)
    anti join _parsed.shared_urls using (url)
    where url is not null
    union all
    -- A placeholder address joins nobody, but one commit in two forks has one author.
    select
        'the same commit' as evidence,
        unnest(commit_keys) || name_key as address,
        capture_id as group_id,
        capture_id
    from _parsed.identities
),

shared as (
    select address
    from addresses
    group by address
    having min(group_id) != max(group_id)
),

sharers as (
    select evidence, address, list(group_id order by content_hash) as group_ids
    from addresses
    semi join shared using (address)
    inner join all_captures using (capture_id)
    group by evidence, address
)

select group_ids, evidence
from sharers
group by group_ids, evidence
order by min(address)
