-- A roster may be several files, with termination dates and several names for one person.
create or replace table _kept.roster as
select
    decision_id,
    '' as file,
    line,
    null::integer as entry,
    false as is_public,
    address_keys,
    login_keys,
    list_filter([name_key], lambda key: key is not null) as name_keys,
    organization,
    team,
    first_day,
    last_day,
    null::date as left_on
from _kept.roster;

-- For `mark PERSON left`, and for `company`.
alter table _kept.decisions add column left_on date;
alter table _kept.decisions add column other_organizations varchar[];

-- For a name whose marks tell it from others. Only order and case do not count.
create macro _kept.roster_marked_key(name) as md5('=' || array_to_string(
    list_sort(regexp_extract_all(lower(nfc_normalize(name)), '[\pL\pM\pN]+')), ' '
));
