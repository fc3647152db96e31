-- The staged files as source_files will list them. An archive or crawl lists its first hundred
-- members that are no profile pages, and its first hundred faulty ones. The rest are counted.
-- Each worker has done the same with its own share, so this only puts their shares together.
create or replace temp view listed_files as
with rejected as (
    select
        *,
        position is not null
        and row_number() over (partition by container, is_foreign order by position) <= 100
            as is_listed
    from (select distinct * from staged_files where is_foreign is not null)
)

select * from staged_files
where is_foreign is null
union all by name
select * exclude (is_listed) from rejected
where is_listed
union all by name
select
    container || if(is_foreign, '#other-pages', '#other-faults') as path,
    container,
    min(stamp) as stamp,
    format(
        '{:,} more of its members {}, and are not listed',
        sum(members)::bigint,
        if(is_foreign, 'are no profile pages', 'could not be read')
    ) as problem
from rejected
where not is_listed
group by container, is_foreign;
