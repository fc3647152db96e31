-- One row per person whose page shows a list: each list from the newest capture with it whole.
with newest as (
    select
        contributor_id,
        arg_min(capture_id, recency) filter (languages is not null) as languages_from,
        arg_min(capture_id, recency) filter (skills is not null) as skills_from
    from _parsed.skills
    inner join pages using (capture_id)
    group by contributor_id
)

select contributor_id, for_languages.languages, for_skills.skills
from newest
left join _parsed.skills as for_languages on newest.languages_from = for_languages.capture_id
left join _parsed.skills as for_skills on newest.skills_from = for_skills.capture_id
