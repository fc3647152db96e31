-- One row per person, bots included. The collection is a sample, and cut pages lack sections:
-- the has_ columns say what is known.
--
-- summary: The page's summary; from git, sentences made from the commits.
-- summary_model: The language model that rewrote the summary. NULL if none did.
-- Other columns: dim_contributor
select
    contributor_id,
    name,
    source,
    coalesce(passage, rewritten, git_summary) as summary,
    organization,
    dim_contributor.* exclude (
        contributor_id, name, source, summary_id, git_summary, organization_id
    ),
    model as summary_model
from dim_contributor
left join dim_passage on summary_id = passage_id
left join dim_rewrite on md5(git_summary) = facts_hash
left join dim_organization using (organization_id)
