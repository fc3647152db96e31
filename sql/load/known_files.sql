-- One row per file on disk that has been read.
select
    container,
    if(bool_or(stamp is null or (getvariable('doubt_unread') and is_rejected)), null, min(stamp))
        as stamp,
    count(*) as members,
    count(*) filter (is_rejected) as rejected
from (
    select container, stamp, problem is not null or status = 'rejected' as is_rejected
    from _kept.files
    left join _parsed.outcomes using (capture_id)
)
group by container
