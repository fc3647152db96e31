-- Clears the groups of the names that this run touches, and lists in `compared` the pages of those
-- that have more than one. A name's only page is a group of its own.
create or replace temp table touched as
with names as (
    select name_key
    from _parsed.contributors
    where getvariable('compare_all') or capture_id in (select capture_id from read_files)
)

select capture_id, count(*) over (partition by name_key) as namesakes
from _parsed.contributors
semi join names using (name_key);

delete from _parsed.groups
where capture_id in (select capture_id from touched);

delete from _parsed.doubts
where capture_id in (select capture_id from touched);

insert into _parsed.groups
select capture_id, capture_id as group_id, false as is_start_of_another
from touched
where namesakes = 1;

create or replace temp table compared as
select capture_id from touched
where namesakes > 1;
