-- One row per repository and person who has reviewed others' pull requests on its forge. It tells
-- whom reviewing rests on, and on purpose not how fast anybody is.
--
-- recent_reviews: The requests that they reviewed in the last 12 months, each counted once.
-- reviews_pct: Their share of everybody's recent_reviews.
-- recent_approvals: Those of them that they approved.
-- recent_sole_reviews: Those of them that no other person reviewed.
-- reviews: The requests that they have ever reviewed.
-- last_review_day: The day of their last review.
-- Other columns: dim_contributor, fact_forge_reading
with reviewed as (
    select
        repo_id,
        number,
        contributor_id,
        max(submitted_at)::date as day,
        bool_or(verdict = 'approved') as has_approved,
        count(*) over (partition by repo_id, number) = 1 as is_alone
    from fact_review
    where is_response
    group by repo_id, number, contributor_id
)

select
    repo_id,
    repo,
    contributor_id,
    name,
    is_bot,
    count(*) filter (day >= recent_since) as recent_reviews,
    round(100 * recent_reviews / nullif(sum(recent_reviews) over (partition by repo_id), 0), 1)
        as reviews_pct,
    count(*) filter (day >= recent_since and has_approved) as recent_approvals,
    count(*) filter (day >= recent_since and is_alone) as recent_sole_reviews,
    count(*) as reviews,
    max(day) as last_review_day,
    is_forge_complete
from reviewed
inner join dim_repo using (repo_id)
inner join fact_forge_reading using (repo_id)
inner join dim_contributor using (contributor_id)
group by repo_id, repo, contributor_id, name, is_bot, is_forge_complete
