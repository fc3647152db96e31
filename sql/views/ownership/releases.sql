-- One row per release: a tag with a version number, on any branch. Several tags can share a commit,
-- so count distinct sha. A reading by Profilehouse 0.1 has no tags.
--
-- Other columns: fact_release
select repo_id, repo, tag, sha, released_at, is_prerelease, contributor_id, name, is_bot
from fact_release
inner join dim_repo using (repo_id)
left join dim_contributor using (contributor_id)
