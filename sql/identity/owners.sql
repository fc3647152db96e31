-- One row per capture of a person, in `owners`. A person keeps the oldest id among their captures.
create or replace temp table persons as
with grouped as (
    select capture_id, group_id, true as is_current from _parsed.groups
    union all
    select capture_id, capture_id as group_id, is_current
    from git_nodes
    where capture_id is not null
)

select capture_id, coalesce(person, group_id) as person, is_current
from grouped
left join joined_groups using (group_id);

insert into _kept.contributor_ids
with without_id as (
    select min(capture_id) as capture_id
    from persons
    left join _kept.contributor_ids using (capture_id)
    group by person
    having count(contributor_id) = 0
)

select
    (select coalesce(max(contributor_id), 0) from _kept.contributor_ids)
    + row_number() over (order by capture_id) as contributor_id,
    capture_id
from without_id;

-- An id moves on to its group's newest capture, since an early one may later fit somebody else too.
update _kept.contributor_ids set capture_id = own.group_id
from _parsed.groups as own
where contributor_ids.capture_id = own.capture_id and own.capture_id != own.group_id;

create or replace temp table person_ids as
select person, min(contributor_id) as contributor_id, bool_or(is_current) as is_present
from persons
left join _kept.contributor_ids using (capture_id)
group by person;

create or replace temp table owners as
select capture_id, contributor_id, is_present
from persons
inner join person_ids using (person);

-- Whose each identity of a reading is, also one that only commits or signs and has no capture.
delete from _parsed.identity_owners;

insert into _parsed.identity_owners
select repo_key, identity_key, contributor_id, is_present
from git_nodes
left join joined_groups on node = group_id
inner join person_ids on coalesce(joined_groups.person, node) = person_ids.person;

-- People whom only replaced readings of git know.
create or replace table _parsed.former_owners as
select capture_id, contributor_id from owners
where not is_present;
