-- Replaces the groups and doubts of the pages that were compared.
insert into new_groups
select capture_id, capture_id as group_id, false as is_start, false as is_outgrown
from touched
where namesakes = 1;

delete from _parsed.groups
where capture_id in (select capture_id from new_groups);

delete from _parsed.doubts
where capture_id in (select capture_id from new_groups);

insert into _parsed.groups select * from new_groups;

insert into _parsed.doubts select * from new_doubts;
