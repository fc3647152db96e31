-- One row per pull request of a repository that has changed: when it was answered, and how long
-- it had been ready by then. An answer that came after its end ended no wait.
with firsts as (
    select
        repo_id,
        number,
        min(happened_at) as first_response_at,
        min(happened_at) filter (event = 'review') as first_review_at
    from item_replies
    where kind = 'pull' and is_response
    group by all
),

spells as (
    select
        repo_id,
        number,
        first_response_at,
        first_review_at,
        coalesce(closed_at, 'infinity') as ended_at,
        ready_at as since,
        draft_at as until
    from (from opened_items where kind = 'pull')
    left join firsts using (repo_id, number)
    left join _parsed.ready_spells using (repo_key, number)
)

select
    repo_id,
    number,
    first_response_at,
    first_review_at,
    coalesce(min(since) filter (until > first_response_at), max(since)) as ready_at,
    max(since) filter (until is null and ended_at = 'infinity') as waiting_since,
    case
        when first_response_at <= ended_at
            then sum(greatest(epoch(least(until, first_response_at) - since), 0)) / 3600
    end as hours_to_first_response,
    case
        when first_review_at <= ended_at
            then sum(greatest(epoch(least(until, first_review_at) - since), 0)) / 3600
    end as hours_to_first_review
from spells
group by repo_id, number, first_response_at, first_review_at, ended_at
