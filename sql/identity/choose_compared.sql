-- Lists the pages of the names that this run touches. A name's only page is a group of its own.
create or replace temp table touched as
with names as (
    select name_key
    from _parsed.contributors
    where
        getvariable('compare_all')
        or capture_id in (select capture_id from read_files)
        or capture_id in (select capture_id from at_doubted_urls)
),

pages as (
    select name_key, opening_key, capture_id, group_id, is_outgrown
    from _parsed.contributors
    semi join names using (name_key)
    left join _parsed.groups using (capture_id)
),

-- A new page that opens like another can be its start, or make that one a start.
with_alike_openings as (
    select name_key
    from pages
    group by name_key, opening_key
    having count(*) > 1 and count(group_id) < count(*)
),

sizes as (
    select name_key, count(*) as namesakes from pages group by name_key
)

select
    name_key,
    capture_id,
    group_id,
    namesakes,
    coalesce(is_outgrown, false)
    and not getvariable('compare_all')
    and name_key not in (select name_key from at_doubted_urls)
    and name_key not in (select name_key from with_alike_openings) as is_left_out
from pages
inner join sizes using (name_key);

create or replace temp table compared as
select capture_id from touched
where namesakes > 1 and not is_left_out;
