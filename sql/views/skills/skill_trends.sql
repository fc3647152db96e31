-- One row per canonical skill and month: active people in a repository that shows it, without bots.
-- A card does not date its skills, and cut pages have no cards, so follow people_pct, not people.
--
-- people: People active in the month whose card or commits for it show the skill.
-- people_with_skills: People active in the month whose card or commits show any skill.
-- people_pct: people as a share of people_with_skills.
with cards as (
    select bridge_contributor_repo.*
    from bridge_contributor_repo
    inner join dim_contributor using (contributor_id)
    where not is_bot
),

card_months as (
    select contributor_id, repo_id, month
    from cards
    inner join fact_contributor_month using (contributor_id)
    where source = 'page' and month between first_month and last_month
),

in_commits as (
    select credited_id as contributor_id, month, skill_id
    from fact_commit
    inner join bridge_commit_skill using (commit_id)
    inner join fact_contributor_skill as own using (repo_id, skill_id)
    inner join dim_contributor on credited_id = dim_contributor.contributor_id
    where credited_id = own.contributor_id and rank is not null and month is not null and not is_bot
),

-- Each canonical skill goes by the id of one of its spellings: numbers group faster than text.
spellings as (
    select skill_id, min(skill_id) over (partition by canonical_skill) as canonical_id
    from dim_skill
),

used as (
    select contributor_id, month, canonical_id
    from card_months
    inner join bridge_repo_skill using (contributor_id, repo_id)
    inner join spellings using (skill_id)
    union all
    select contributor_id, month, canonical_id
    from in_commits
    inner join spellings using (skill_id)
),

skilled_months as (
    select contributor_id, month
    from card_months
    semi join bridge_repo_skill using (contributor_id, repo_id)
    union all
    select contributor_id, month from in_commits
),

searched as (
    select month, count(distinct contributor_id) as people_with_skills
    from skilled_months
    group by month
),

counted as (
    select canonical_id, month, count(distinct contributor_id) as people
    from used
    group by canonical_id, month
)

select
    canonical_skill,
    is_language,
    month,
    people,
    people_with_skills,
    round(100 * people / people_with_skills, 1) as people_pct
from counted
inner join searched using (month)
inner join dim_skill on canonical_id = skill_id
