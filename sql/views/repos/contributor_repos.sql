-- One row per person and repository card, or repository read from git. Cut pages lose their cards.
--
-- Other columns: bridge_contributor_repo
select
    contributor_id,
    name,
    repo_id,
    repo,
    cards.first_month,
    cards.last_month,
    cards.active_months,
    cards.source,
    is_bot
from bridge_contributor_repo as cards
inner join dim_contributor using (contributor_id)
inner join dim_repo using (repo_id)
