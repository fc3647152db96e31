-- Whether the files that were read differ from what is kept of them, their stamps aside.
with kept as (
    select files.path, captures.content_hash, files.problem, files.layout
    from _kept.files as files
    left join _kept.captures as captures using (capture_id)
    where files.container in (select container from staged_files)
),

staged as (
    select path, content_hash, problem, layout from listed_files
),

new_sightings as (
    select content_hash, url, captured_at
    from staged_files
    where content_hash is not null and (url is not null or captured_at is not null)
    except
    select content_hash, url, captured_at
    from _kept.sightings
    inner join _kept.captures using (capture_id)
),

differences as (
    (
        select * from staged
        except
        select * from kept
    )
    union all
    (
        select * from kept
        except
        select * from staged
    )
)

select (select count(*) from differences) + (select count(*) from new_sightings) > 0 as has_news
