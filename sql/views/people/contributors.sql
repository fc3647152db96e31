-- One row per person, bots included. The collection is a sample, and cut pages lack sections:
-- the has_ columns say what is known.
--
-- summary: The page's summary; from git, a sentence made from the commits.
-- Other columns: dim_contributor
select
    contributor_id,
    name,
    source,
    coalesce(passage, git_summary) as summary,
    organization,
    dim_contributor.* exclude (
        contributor_id, name, source, summary_id, git_summary, organization_id
    )
from dim_contributor
left join dim_passage on summary_id = passage_id
left join dim_organization using (organization_id)
