-- One row per person, day and domain of an address that they used, with the commits under it. The
-- organization is NULL for an address that could be nobody's employer. Bots have no employer.
with uses as (
    select contributor_id, day, organization, commits
    from identity_days
    inner join read_identities using (repo_id, identity_key)
    union all
    select contributor_id, month as day, organization, (role = 'author')::integer as commits
    from profile_commits
    inner join _parsed.git_profiles using (capture_id)
)

select contributor_id, day, organization, sum(commits)::bigint as commits
from uses
inner join people using (contributor_id)
where not is_bot
group by contributor_id, day, organization
