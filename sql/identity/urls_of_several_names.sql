-- One row per url that pages of different names were saved from. Each counts as shared until its
-- pages, which are put in `compared`, prove to be one renamed person's. Nobody has many names.
create or replace temp table several_names as
select
    url,
    count(distinct name_key) as names,
    list(distinct capture_id) as capture_ids,
    names <= 3 as is_compared,
    bool_or(capture_id in (select capture_id from read_files)) as has_news
from _kept.sightings
inner join _parsed.contributors using (capture_id)
where url is not null
group by url
having min(name_key) != max(name_key);

delete from _parsed.shared_urls;

insert into _parsed.shared_urls select url, names from several_names;

create or replace temp table compared as
select distinct unnest(capture_ids) as capture_id from several_names
where is_compared;

-- A new page can change what a url says of the pages that were there before.
create or replace temp table at_doubted_urls as
select capture_id, name_key
from _parsed.contributors
where capture_id in (select unnest(capture_ids) from several_names where has_news);
