-- One row per person read from git: the other people read from git who are near them.
-- People with the same repositories and organization are counted together, not pair by pair.
with circles as (
    select
        repo_ids,
        organization,
        count(*) filter (not is_bot) as people,
        row_number() over () as circle
    from git_identities
    group by repo_ids, organization
),

circle_repos as materialized (
    select circle, organization, people, unnest(repo_ids) as repo_id from circles
),

neighbours as (
    select distinct own.circle, other.circle as other_circle, other.people
    from circle_repos as own
    inner join circle_repos as other using (repo_id)
    where coalesce(own.organization != other.organization, true)
),

sizes as (
    select
        repo_ids,
        organization,
        sum(people) over (partition by organization) as colleagues,
        (select coalesce(sum(people), 0) from neighbours where neighbours.circle = circles.circle)
            as sharing
    from circles
)

select
    contributor_id,
    if(own.organization is null, null, colleagues - (not is_bot)::int)::integer
        as organization_size,
    (sharing - (own.organization is null and not is_bot)::int)::integer as shared_repo_size
from git_identities as own
inner join sizes
    on own.repo_ids = sizes.repo_ids and own.organization is not distinct from sizes.organization
