-- One row per person, canonical skill and repository that shows it, bots included. A card does not
-- date its skills, so they get the card's months; git dates them by the commits that show them.
--
-- active_months: The card's active months; from git, months with a commit that shows it.
-- first_month: The first of those months.
-- last_month: The last of those months.
-- source: page for a card, or git.
with from_cards as (
    select distinct contributor_id, canonical_skill, repo_id, active_months, first_month, last_month
    from bridge_repo_skill
    inner join bridge_contributor_repo using (contributor_id, repo_id)
    inner join dim_skill using (skill_id)
    where source = 'page'
),

touched as (
    select contributor_id, repo_id, fact_git_commit.month, unnest(languages || skills) as skill
    from fact_git_commit
    inner join bridge_contributor_repo using (contributor_id, repo_id)
    where source = 'git' and role = 'author'
),

from_git as (
    select
        contributor_id,
        canonical_skill,
        repo_id,
        count(distinct month)::integer as active_months,
        min(month) as first_month,
        max(month) as last_month
    from touched
    inner join dim_skill using (skill)
    group by contributor_id, canonical_skill, repo_id
),

evidence as (
    select *, 'page' as source from from_cards
    union all
    select *, 'git' as source from from_git
)

select
    contributor_id,
    name,
    canonical_skill,
    repo_id,
    repo,
    evidence.* exclude (contributor_id, canonical_skill, repo_id)
from evidence
inner join dim_contributor using (contributor_id)
inner join dim_repo using (repo_id)
