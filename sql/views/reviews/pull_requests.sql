-- One row per repository and pull request, from a forge.
--
-- merged_by: The name of who merged it.
-- is_bot: Its author is a bot.
-- Other columns: fact_pull_request, fact_forge_reading
select
    repo_id,
    repo,
    number,
    own.contributor_id,
    author.name,
    author.is_bot,
    own.* exclude (repo_id, number, contributor_id, is_automated),
    merger.name as merged_by,
    is_forge_complete
from fact_pull_request as own
inner join dim_repo using (repo_id)
inner join fact_forge_reading using (repo_id)
left join dim_contributor as author on own.contributor_id = author.contributor_id
left join dim_contributor as merger on merged_by_id = merger.contributor_id
