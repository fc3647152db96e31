-- One row per capture from git, with what a later reading could know its person by.
select
    capture_id,
    profiles.repo_key,
    profiles.address_keys,
    profiles.name as proper_name,
    identities.name,
    identities.identity_key,
    account,
    identities.identity_key is not null as is_from_reading
from _parsed.git_profiles as profiles
left join _kept.reading_captures as captures using (capture_id)
left join _kept.reading_identities as identities
    on captures.repo_key = identities.repo_key and captures.identity_key = identities.identity_key
