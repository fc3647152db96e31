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

delete from _parsed.issues
where code = 'shared_url';

insert into _parsed.issues by name
select
    capture_id,
    'shared_url' as code,
    format(
        'Pages with {:,} different names have this page''s url, so it was not used to join them.',
        max(names)
    ) as message
from _kept.sightings
inner join _parsed.shared_urls using (url)
semi join _parsed.groups using (capture_id)
group by capture_id;
