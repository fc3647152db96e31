-- One row per person and month on their pages, from the newest capture that shows it whole.
with shown as (
    select
        *,
        recency + if(commits is null or features is null, 1000000000, 0) as preference
    from _parsed.commits_per_month
    inner join pages using (capture_id)
)

select
    contributor_id,
    month,
    arg_min_null(commits, preference) as commits,
    arg_min_null(features, preference) as features,
    arg_min(narrative_id, recency) as narrative_id,
    arg_min(capture_id, preference) as capture_id
from shown
group by contributor_id, month
