-- Stores the texts in `edits`, and blanks the same names in the rows that were parsed from them.
-- The hash stays that of the text as it came, so the same file is still known when it comes again.
update _kept.captures set
    skeleton = edits.skeleton,
    passage_ids = if(contains(edits.skeleton, chr(65532)), passage_ids, [])
from edits
where captures.capture_id = edits.capture_id;

set variable blanked = (select map(list(member), list(blanked)) from blanked_members);

update _parsed.contributors set
    members = list_transform(members, lambda own: coalesce(getvariable('blanked')[own], own))
where capture_id in (select capture_id from edits);

update _parsed.outcomes set reason = 'its text was dropped, because it named a forgotten person'
where capture_id in (select capture_id from dropped);

delete from _parsed.issues
where capture_id in (select capture_id from dropped);

update _kept.sightings set url = null
where capture_id in (select capture_id from dropped);
