-- One row per repository and issue.
--
-- Partition: repository
with responses as (
    select repo_id, kind, number, min(happened_at) as first_response_at
    from item_replies
    where is_response
    group by all
)

select
    repo_id,
    number,
    contributor_id,
    title,
    labels,
    state,
    opened_at,
    first_response_at,
    closed_at,
    epoch(first_response_at - opened_at) / 3600 as hours_to_first_response,
    is_automated
from credited_items
left join responses using (repo_id, kind, number)
where kind = 'issue'
