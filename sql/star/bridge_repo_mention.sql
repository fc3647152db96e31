-- One row per person and repository that their prose names and none of their cards does.
-- Telling a repository from a pair of words is a judgement, so treat these as leads.
with mentions as (
    select contributor_id, unnest(mentions) as repo
    from _parsed.contributors
    inner join pages using (capture_id)
),

spelled_once as (
    select contributor_id, min(repo) as repo, lower(repo) as lower_repo
    from mentions
    group by contributor_id, lower_repo
)

select contributor_id, dim_repo.repo_id, coalesce(dim_repo.repo, spelled_once.repo) as repo
from spelled_once
left join dim_repo on spelled_once.lower_repo = lower(dim_repo.repo)
anti join bridge_contributor_repo using (contributor_id, repo_id)
