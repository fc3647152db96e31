-- One row per item of each page's list that stands. The profile's own lists have no repo_id.
with cards as (
    select capture_id, repo_id, languages, skills
    from _parsed.repos
    inner join _kept.repo_ids on lower(repo) = lower_repo
),

lists as (
    select contributor_id, null::bigint as repo_id, true as is_language_list, languages as items
    from profile_lists
    union all
    select contributor_id, null as repo_id, false as is_language_list, skills as items
    from profile_lists
    union all
    select contributor_id, cards.repo_id, true as is_language_list, languages as items
    from cards
    inner join page_cards on cards.repo_id = page_cards.repo_id and capture_id = languages_from
    union all
    select contributor_id, cards.repo_id, false as is_language_list, skills as items
    from cards
    inner join page_cards on cards.repo_id = page_cards.repo_id and capture_id = skills_from
)

select
    contributor_id,
    repo_id,
    if(is_language_list, 'language', 'skill') as kind,
    unnest(items) as skill
from lists
