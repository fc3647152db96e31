-- One row per distinct summary or narrative on a page.
select passage_id, passage from _kept.passages
