-- One row per file on disk that has been read.
select
    container,
    if(
        bool_or(stamp is null or (getvariable('doubt_unread') and problem is not null)),
        null,
        min(stamp)
    ) as stamp,
    count(*) as members,
    count(*) filter (problem is not null or status = 'rejected') as rejected
from _kept.files
left join _parsed.outcomes using (capture_id)
group by container
