-- One row per person, repository and item of its card's lists. Without a card, the items are those
-- of the person's strongest skills and languages that their commits there show.
select contributor_id, repo_id, skill_id
from listed_skills
inner join dim_skill using (kind, skill)
where repo_id is not null
union
select contributor_id, repo_id, skill_id
from fact_contributor_skill
anti join page_cards using (contributor_id, repo_id)
where is_listed
