-- One row per person, canonical skill and repository that shows it, bots included. A card does not
-- date its skills, so they get the card's months; git dates them by the commits that show them.
--
-- active_months: The card's active months; from git, months with a commit that shows it.
-- first_month: The first of those months.
-- last_month: The last of those months.
-- source: page for a card, or git.
-- commits: The commits that show it. NULL for a card.
-- files: The files that show it. NULL for a card or a version 1 profile file.
with cards as (
    select * from bridge_contributor_repo where source = 'page'
),

from_cards as (
    select distinct contributor_id, canonical_skill, repo_id, active_months, first_month, last_month
    from bridge_repo_skill
    inner join cards using (contributor_id, repo_id)
    inner join dim_skill using (skill_id)
),

from_git as (
    select
        contributor_id,
        canonical_skill,
        repo_id,
        active_months,
        first_month,
        last_month,
        commits,
        files
    from fact_contributor_skill
    inner join dim_skill using (skill_id)
    anti join cards using (contributor_id, repo_id)
    where is_listed
),

evidence as (
    select *, 'page' as source from from_cards
    union all by name
    select *, 'git' as source from from_git
)

select
    contributor_id,
    name,
    canonical_skill,
    repo_id,
    repo,
    evidence.* exclude (contributor_id, canonical_skill, repo_id),
    is_bot
from evidence
inner join dim_contributor using (contributor_id)
inner join dim_repo using (repo_id)
