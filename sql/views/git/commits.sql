-- One row per repository and non-merge commit read from git. A commit in several forks has a row in
-- each: to count it once, count only is_counted.
--
-- name: The author's name. NULL if they were forgotten.
-- is_bot: The author is a bot or an agent. NULL if they were forgotten.
-- credited_name: The name of the person who is credited.
-- organization: The credited person's organization at the time. NULL if it is not known.
-- Other columns: fact_commit
select
    own.repo_id,
    repo,
    sha,
    authored_at,
    committed_at,
    day,
    month,
    own.contributor_id,
    authors.name,
    credited_id,
    credited.name as credited_name,
    organization,
    is_organization_inferred,
    subject,
    kind,
    declared_type,
    work,
    piece,
    files,
    own.lines_added,
    own.lines_deleted,
    ai_tool,
    ai_role,
    reverted_by,
    is_counted,
    commit_id,
    authors.is_bot,
    is_automated,
    original_id
from fact_commit as own
inner join dim_repo using (repo_id)
left join dim_contributor as authors on own.contributor_id = authors.contributor_id
left join dim_contributor as credited on own.credited_id = credited.contributor_id
left join dim_organization on own.organization_id = dim_organization.organization_id
