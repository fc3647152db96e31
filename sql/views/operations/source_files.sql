-- One row per file, archive member or crawl row, as last seen. It stays if the file is deleted.
--
-- path: The file, `archive!/member` or `crawl#row`. A salted hash if it was forgotten.
-- status: loaded, partial, duplicate, rejected or forgotten.
-- reason: Why it did not simply load.
with first_paths as (
    select capture_id, min(path) as first_path
    from _kept.files
    where capture_id is not null
    group by capture_id
    having count(*) > 1
),

judged as (
    select
        path,
        capture_id,
        case
            when is_forgotten then 'forgotten'
            when problem is not null or outcomes.status = 'rejected' then 'rejected'
            when path != first_path then 'duplicate'
            else outcomes.status
        end as status,
        coalesce(problem, outcomes.reason) as cause,
        first_path
    from _kept.files
    left join _parsed.outcomes as outcomes using (capture_id)
    left join first_paths using (capture_id)
)

select
    path,
    status,
    case status
        when 'forgotten' then 'It is of a person who was forgotten, or a removed repository.'
        when 'duplicate' then path || ': the same text as ' || first_path || '.'
        else path || ': ' || rtrim(cause, '.') || '.'
    end as reason,
    contributor_id,
    capture_id
from judged
left join bridge_contributor_capture using (capture_id)
