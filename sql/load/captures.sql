-- Keeps the staged texts that are new. A staged row's capture_id is only its slot in the batch.
create temp table new_captures as
with first_slots as (
    select content_hash, min(capture_id) as slot
    from staged_captures
    anti join _kept.captures using (content_hash)
    group by content_hash
)

select slot, getvariable('last_capture_id') + row_number() over (order by slot) as capture_id
from first_slots;

insert into _kept.captures
select
    new_captures.capture_id,
    getvariable('run_id') as run_id,
    staged.content_hash,
    staged.skeleton,
    staged.passage_ids
from staged_captures as staged
inner join new_captures on staged.capture_id = new_captures.slot;

-- Choosing among the ids first keeps the prose out of the hash table.
insert into _kept.passages
with first_slots as (
    select passage_id, min(capture_id) as capture_id
    from staged_passages
    anti join _kept.passages using (passage_id)
    group by passage_id
)

select passage_id, passage
from staged_passages
semi join first_slots using (passage_id, capture_id);

insert into _parsed.spellings
select distinct *
from staged_spellings
anti join _parsed.spellings using (skill);
