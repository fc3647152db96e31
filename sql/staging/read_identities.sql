-- One row per identity in a standing reading. One that only committed or signed others' work has no
-- capture, and a contributor only if evidence joins it to one.
select
    repo_key,
    repo_id,
    identity_key,
    case when is_present then capture_id end as capture_id,
    case when is_present then contributor_id end as contributor_id
from _parsed.identities
inner join read_repos using (repo_key)
left join _parsed.identity_owners using (repo_key, identity_key)
where source = 'git'
