-- One row per set of groups that share a url or a placeholder's commit. They are one person.
with placeholders as (
    select capture_id, name_key
    from _parsed.git_profiles
    inner join _parsed.issues using (capture_id)
    where code = 'placeholder_address'
    union all
    select capture_id, name_key
    from _kept.reading_captures
    inner join _kept.reading_identities using (repo_key, identity_key)
    inner join _parsed.identity_traits using (repo_key, identity_key)
    where is_placeholder
),

addresses as (
    select 'the same url' as evidence, url as address, group_id, capture_id
    from _kept.sightings
    inner join _parsed.groups using (capture_id)
    anti join _parsed.shared_urls using (url)
    where url is not null
    union all
    -- A placeholder address joins nobody, but one commit in two forks has one author.
    select
        'the same commit' as evidence,
        commit_key || name_key as address,
        capture_id as group_id,
        capture_id
    from _parsed.git_commits
    inner join placeholders using (capture_id)
    where role = 'author'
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
