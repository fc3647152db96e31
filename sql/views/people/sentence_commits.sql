-- One row per sentence of a summary or a narrative, and commit that it rests on. That can be a
-- commit that the person reviewed, merged or released.
--
-- month: The month of the narrative. NULL for a sentence of the summary.
-- kind: What the sentence tells: role, subjects, work, more, fixes, lately or rest.
-- Other columns: fact_sentence, fact_commit
with cited as (
    select * exclude (commit_ids), unnest(commit_ids) as commit_id from fact_sentence
)

select
    cited.contributor_id,
    name,
    cited.month,
    position,
    cited.kind,
    sentence,
    repo_id,
    repo,
    commit_id,
    sha,
    day,
    subject,
    is_bot
from cited
inner join dim_contributor using (contributor_id)
inner join fact_commit using (commit_id)
inner join dim_repo using (repo_id)
