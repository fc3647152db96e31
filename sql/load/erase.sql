-- Removes what the captures in `erased` leave behind, once their own rows are gone.
update _kept.contributor_ids set capture_id = null
where capture_id in (select capture_id from erased);

update _kept.decisions set
    capture_ids = list_filter(capture_ids, lambda id: id not in getvariable('erased')),
    other_capture_ids = list_filter(other_capture_ids, lambda id: id not in getvariable('erased'));

delete from _kept.decisions
where capture_ids = [] or (other_capture_ids = [] and kind in ('merge', 'split'));

delete from _parsed.doubts
where other_capture_id in (select capture_id from erased);
