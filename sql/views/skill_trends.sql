-- One row per canonical skill and month: active people in a repository that shows it, without bots.
-- A card does not date its skills, and cut pages have no cards, so follow people_pct, not people.
with on_cards as (
    select cards.contributor_id, month, skill_id
    from bridge_contributor_repo as cards
    inner join fact_contributor_month as months
        on cards.contributor_id = months.contributor_id and month between first_month and last_month
    inner join bridge_repo_skill as listed
        on cards.contributor_id = listed.contributor_id and cards.repo_id = listed.repo_id
    where source = 'page'
),

in_commits as (
    select contributor_id, fact_git_commit.month, unnest(languages || skills) as skill
    from fact_git_commit
    inner join bridge_contributor_repo using (contributor_id, repo_id)
    where source = 'git' and role = 'author' and fact_git_commit.month is not null
),

-- Each canonical skill goes by the id of one of its spellings: numbers group faster than text.
spellings as (
    select skill_id, skill, min(skill_id) over (partition by canonical_skill) as canonical_id
    from dim_skill
),

used as materialized (
    select contributor_id, month, canonical_id
    from (
        select contributor_id, month, canonical_id
        from on_cards
        inner join spellings using (skill_id)
        union all
        select contributor_id, month, canonical_id
        from in_commits
        inner join spellings using (skill)
    )
    where contributor_id not in (select contributor_id from dim_contributor where is_bot)
),

searched as (
    select month, count(distinct contributor_id) as people_with_skills from used group by month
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
