-- One row per review that was submitted on a forge. To count reviewing, count only is_response.
--
-- Other columns: fact_review, dim_contributor, fact_forge_reading
select
    repo_id,
    repo,
    number,
    contributor_id,
    name,
    is_bot,
    own.* exclude (repo_id, number, contributor_id),
    is_forge_complete
from fact_review as own
inner join dim_repo using (repo_id)
inner join fact_forge_reading using (repo_id)
left join dim_contributor using (contributor_id)
