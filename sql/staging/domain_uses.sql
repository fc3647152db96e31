-- One row per person, day and domain of an address that they used, with the commits under it. The
-- organization is NULL for an address that could be nobody's employer. Bots have no employer.
select contributor_id, day, organization, sum(commits)::bigint as commits
from identity_days
inner join read_identities using (repo_id, identity_key)
inner join people using (contributor_id)
where not is_bot
group by contributor_id, day, organization
