-- One row per sentence of a summary or a narrative that is made from git. `sentence_commits` has
-- the commits behind each.
--
-- evidence_commits: The commits that it rests on.
-- Other columns: fact_sentence
select
    contributor_id,
    name,
    month,
    position,
    kind,
    sentence,
    len(commit_ids) as evidence_commits,
    is_bot
from fact_sentence
inner join dim_contributor using (contributor_id)
