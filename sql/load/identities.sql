-- Stores the rows of `new_identities`. Each that is credited for the first time gets a capture.
create or replace temp table new_identity_captures as
select
    getvariable('last_capture_id')
    + row_number() over (order by repo_key, position, identity_key) as capture_id,
    getvariable('run_id') as run_id,
    repo_key,
    identity_key
from new_identities
anti join _kept.reading_captures using (repo_key, identity_key)
where is_credited;

insert into _kept.reading_captures by name select * from new_identity_captures;

insert into _parsed.identities by name
select
    own.* exclude (is_credited, position) replace (
        captures.capture_id as capture_id,  -- noqa: AL09
        is_credited or captures.capture_id is null as is_current,
        coalesce(is_bot, false) as is_bot,
        coalesce(bot_signs, []) as bot_signs,
        coalesce(is_placeholder, false) as is_placeholder,
        coalesce(is_mapped, false) as is_mapped,
        coalesce(is_renamed, false) as is_renamed,
        coalesce(address_keys, [identity_key]) as address_keys,
        coalesce(mailbox_word_keys, []) as mailbox_word_keys,
        coalesce(commits, 0) as commits
    )
from new_identities as own
left join _kept.reading_captures as captures using (repo_key, identity_key);

-- A capture that is no longer credited keeps the time of the last reading that did credit it.
-- One that is a kept text has its times from its files.
create or replace temp table seen_now as
select captures.capture_id, read_at as captured_at
from new_identities
inner join _kept.reading_captures as captures using (repo_key, identity_key)
inner join _parsed.repositories using (source, repo_key)
anti join _kept.captures as texts on captures.capture_id = texts.capture_id
where is_credited;

delete from _kept.sightings
where capture_id in (select capture_id from seen_now);

insert into _kept.sightings by name select * from seen_now;
