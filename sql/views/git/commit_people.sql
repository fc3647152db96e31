-- One row per commit, person and role. Somebody who has only committed others' work is not listed.
-- The merger is the author of the merge that brought the commit to the default branch, or else its
-- committer, unless that is a forge.
--
-- Other columns: bridge_commit_person, fact_commit
select
    repo_id, repo, sha, people.contributor_id, name, role, commit_id, merge_sha, merge_day, is_bot
from bridge_commit_person as people
inner join fact_commit using (commit_id)
inner join dim_repo using (repo_id)
inner join dim_contributor on people.contributor_id = dim_contributor.contributor_id
