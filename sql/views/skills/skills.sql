-- One row per person, kind and skill as written, from the profile's lists and the cards together.
-- One skill can have several spellings: count people in contributor_skills.
--
-- is_on_profile_list: It is on the profile's own list, not only on a card.
-- Other columns: dim_skill
with listed as (
    select contributor_id, skill_id, true as is_on_profile_list from bridge_contributor_skill
    union all
    select contributor_id, skill_id, false as is_on_profile_list from bridge_repo_skill
),

once_each as (
    select contributor_id, skill_id, bool_or(is_on_profile_list) as is_on_profile_list
    from listed
    group by contributor_id, skill_id
)

select contributor_id, name, kind, skill, canonical_skill, is_on_profile_list, is_bot
from once_each
inner join dim_skill using (skill_id)
inner join dim_contributor using (contributor_id)
