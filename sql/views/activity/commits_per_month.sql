-- One row per person and active month. Cut pages lose their oldest months, so a plain sum by month
-- shows growth that is not there.
--
-- narrative: The month in prose. NULL if it is cut.
-- Other columns: fact_contributor_month
select
    contributor_id,
    name,
    month,
    months.commits,
    months.features,
    coalesce(passage, git_narrative) as narrative,
    capture_id,
    months.agent_commits,
    is_bot
from fact_contributor_month as months
inner join dim_contributor using (contributor_id)
left join dim_passage on narrative_id = passage_id
