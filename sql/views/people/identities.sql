-- One row per identity: a capture of a page, or a name and address in one repository. It says why
-- each belongs to its person. `profilehouse split` takes the capture_id.
--
-- commits: The commits that it authored, or the page's total. Do not add pages up.
-- Other columns: dim_identity, bridge_contributor_capture
select
    contributor_id,
    name,
    owned.source,
    identity_name,
    login,
    domain,
    evidence,
    capture_id,
    repo_id,
    repo,
    owned.commits,
    is_bot
from dim_identity
inner join bridge_contributor_capture as owned using (capture_id)
inner join dim_contributor using (contributor_id)
left join dim_repo using (repo_id)
