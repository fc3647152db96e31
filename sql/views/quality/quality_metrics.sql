-- One row per person with any score. The scores are the site's own opinion, and often rest on a
-- few commits: do not rank people by them.
--
-- commits: The commits that the scores rest on.
-- Other columns: fact_quality
select contributor_id, name, commits, fact_quality.* exclude (contributor_id), is_bot
from fact_quality
inner join dim_contributor using (contributor_id)
