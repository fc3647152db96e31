-- One row per repository, commit and skill or language that it gives evidence of.
--
-- contributor_id: The author, or the person who directed an agent that is the author.
-- Other columns: fact_commit, bridge_commit_skill
select
    repo_id,
    repo,
    sha,
    day,
    month,
    credited_id as contributor_id,
    name,
    subject,
    canonical_skill,
    weight,
    is_bot
from bridge_commit_skill
inner join fact_commit using (commit_id)
inner join dim_repo using (repo_id)
inner join dim_skill using (skill_id)
left join dim_contributor on credited_id = dim_contributor.contributor_id
