-- One row per pull request that was open and no draft when its forge was last read.
--
-- waits_for: response if nobody else has answered, review if none has reviewed, or else decision.
-- days_waiting: From the day on which it became ready to forge_read_on.
-- Other columns: pull_requests, fact_forge_reading
select
    repo_id,
    repo,
    number,
    contributor_id,
    name,
    is_bot,
    title,
    case
        when first_response_at is null then 'response'
        when first_review_at is null then 'review'
        else 'decision'
    end as waits_for,
    waiting_since,
    greatest(forge_read_on - waiting_since::date, 0) as days_waiting,
    forge_read_on,
    own.is_forge_complete
from pull_requests as own
inner join fact_forge_reading using (repo_id)
where waiting_since is not null
