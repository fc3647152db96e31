-- One row per person and canonical skill: the one to count. Lists stop at their caps and cut pages
-- lose them, so a missing row does not mean that the person lacks the skill.
--
-- repos: The person's repositories that list it.
with listed as (
    select contributor_id, skill_id, null as repo_id from bridge_contributor_skill
    union all
    select contributor_id, skill_id, repo_id from bridge_repo_skill
),

counted as (
    select contributor_id, canonical_skill, is_language, count(distinct repo_id) as repos
    from listed
    inner join dim_skill using (skill_id)
    group by contributor_id, canonical_skill, is_language
)

select contributor_id, name, canonical_skill, is_language, repos, is_bot
from counted
inner join dim_contributor using (contributor_id)
