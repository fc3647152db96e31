-- Whether the files that were read differ from what is kept of them, their stamps aside.
with kept as (
    select files.path, captures.content_hash, files.problem, files.layout
    from _kept.files as files
    left join _kept.captures as captures using (capture_id)
    where files.container in (select container from staged_files)
),

staged as (
    select path, content_hash, problem, layout from staged_files
),

new_sightings as (
    select content_hash, url, captured_at
    from staged_files
    where content_hash is not null and (url is not null or captured_at is not null)
    except
    select content_hash, url, captured_at
    from _kept.sightings
    inner join _kept.captures using (capture_id)
)

select
    exists(select * from staged except select * from kept)
    or exists(select * from kept except select * from staged)
    or exists(select * from new_sightings) as has_news
