-- One row per row of a roster file. Who it is about is kept only as hashes.
create table _kept.roster (
    decision_id integer not null,
    line integer not null,
    address_keys varchar[] not null,
    login_keys varchar[] not null,
    name_key varchar,
    organization varchar,
    team varchar,
    first_day date,
    last_day date
);

-- A roster is a decision about no one person.
alter table _kept.decisions alter contributor_id drop not null;
alter table _kept.decisions alter capture_ids drop not null;
alter table _kept.decisions alter other_capture_ids drop not null;

-- It is kept with the hashes that it made. Order, case and accents do not count, so "Quill, Ána" is
-- Ana Quill.
create macro _kept.roster_name_key(name) as md5(nullif(
    array_to_string(list_sort(regexp_extract_all(lower(strip_accents(name)), '[\pL\pN]+')), ' '), ''
));
