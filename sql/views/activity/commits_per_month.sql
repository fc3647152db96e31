-- One row per person and active month. Cut pages lose their oldest months, so a plain sum by month
-- shows growth that is not there.
--
-- narrative: The month in prose. NULL if it is cut.
-- narrative_model: The language model that rewrote the narrative. NULL if none did.
-- Other columns: fact_contributor_month
select
    contributor_id,
    name,
    month,
    months.commits,
    months.features,
    coalesce(passage, rewritten, git_narrative) as narrative,
    capture_id,
    months.agent_commits,
    is_bot,
    model as narrative_model
from fact_contributor_month as months
inner join dim_contributor using (contributor_id)
left join dim_passage on narrative_id = passage_id
left join dim_rewrite on md5(git_narrative) = facts_hash
