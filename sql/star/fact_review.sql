-- One row per review that was submitted on a forge.
--
-- Partition: repository
select
    repo_id,
    number,
    row_number() over (partition by repo_id, number order by position) as position,
    contributor_id,
    case when is_dismissed then 'dismissed' else coalesce(verdict, 'commented') end as state,
    verdict,
    happened_at as submitted_at,
    is_own,
    is_response
from item_replies
where event = 'review'
