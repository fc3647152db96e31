-- One row per identity from git: a version 1 profile, or a name and address in a reading. Its node
-- is its capture's id, or a number below 0 if it only commits or signs.
create or replace temp table git_nodes as
with authored as (
    select capture_id, count(*) as commits, max(year(month) * 12 + month(month)) as last_month
    from _parsed.git_commits
    where role = 'author'
    group by capture_id
),

from_files as (
    select
        capture_id as node,
        git_profiles.repo_key,
        name as text,
        is_bot,
        -- A corrected .mailmap takes back the addresses that an older reading joined.
        if(is_current, address_keys, address_keys[:1]) as address_keys,
        is_current,
        content_hash as tie
    from _parsed.git_profiles
    inner join git_readings using (capture_id)
    inner join _kept.captures using (capture_id)
),

from_readings as (
    select
        facts.* exclude (name, proper_name, proper_domain, mailbox_key, repo_key, identity_key),
        repo_key,
        identity_key,
        coalesce(capture_id, -row_number() over (order by repo_key, identity_key)) as node,
        traits.name as text,
        is_bot,
        coalesce(is_current, true) as is_current,
        not is_placeholder and coalesce(address_key != address_keys[1], true) as is_mapped,
        coalesce(proper_name, '') != coalesce(facts.name, '') as is_renamed,
        fork_owner,
        bot_signs,
        identity_key as tie
    from _kept.reading_identities as facts
    inner join _parsed.identity_traits as traits using (repo_key, identity_key)
    left join _parsed.identity_forks using (repo_key, identity_key)
    left join _kept.reading_captures using (repo_key, identity_key)
    left join git_readings using (capture_id, repo_key)
),

nodes as (
    from from_files
    union all by name
    from from_readings
)

select
    nodes.* exclude (tie) replace (
        coalesce(is_mapped, false) as is_mapped,
        coalesce(is_renamed, false) as is_renamed,
        coalesce(is_placeholder, false) as is_placeholder,
        coalesce(mailbox_word_keys, []) as mailbox_word_keys,
        coalesce(bot_signs, []) as bot_signs
    ),
    coalesce(commits, 0) as commits,
    coalesce(last_month, 0) as last_month,
    row_number() over (order by is_current desc, commits desc nulls last, repo_key asc, tie asc)
        as position
from nodes
left join authored on node = authored.capture_id
