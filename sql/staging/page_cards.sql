-- One row per person and repository card: its dates and each list from the newest capture that
-- shows them whole. A page can have two cards whose names differ only in case.
with shown as (
    select
        contributor_id,
        repo_id,
        capture_id,
        recency,
        min(repo) as repo,
        min(first_month) as first_month,
        max(last_month) as last_month,
        if(count(*) = 1, min(active_months), null) as active_months,
        bool_or(languages is not null) as has_languages,
        bool_or(skills is not null) as has_skills
    from _parsed.repos
    inner join pages using (capture_id)
    inner join _kept.repo_ids on lower(repo) = lower_repo
    group by contributor_id, repo_id, capture_id, recency
),

ranked as (
    select
        *,
        recency + 100000000 * (
            (first_month is null)::int + (last_month is null)::int + (active_months is null)::int
        ) as preference
    from shown
)

select
    contributor_id,
    repo_id,
    arg_min(repo, recency) as repo,
    arg_min_null(first_month, preference) as first_month,
    arg_min_null(last_month, preference) as last_month,
    arg_min_null(active_months, preference) as active_months,
    arg_min(capture_id, recency) filter (has_languages) as languages_from,
    arg_min(capture_id, recency) filter (has_skills) as skills_from
from ranked
group by contributor_id, repo_id
