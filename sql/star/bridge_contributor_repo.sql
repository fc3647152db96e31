-- One row per person and repository: their card, or what git shows where they have none.
with from_git as (
    select
        contributor_id,
        repo_id,
        min(month) as first_month,
        max(month) as last_month,
        count(distinct month)::integer as active_months
    from fact_work
    anti join page_cards using (contributor_id, repo_id)
    where commits + agent_commits > 0
    group by contributor_id, repo_id
)

select contributor_id, repo_id, first_month, last_month, active_months, 'page' as source
from page_cards
union all
select contributor_id, repo_id, first_month, last_month, active_months, 'git' as source
from from_git
