-- One row per commit: the person it is credited to, and the organization of their address on it.
with from_readings as (
    select
        commit_id,
        people.contributor_id,
        day,
        authored_at,
        organization
    from read_commits as own
    left join _parsed.commit_ai as ai using (repo_key, sha)
    left join read_identities as director
        on own.repo_key = director.repo_key and ai.credited_key = director.identity_key
    inner join read_identities as people
        on
            own.repo_key = people.repo_key
            and people.identity_key = case
                when director.contributor_id is null then own.identity_key else ai.credited_key
            end
    left join _parsed.identity_organizations as shown
        on people.repo_key = shown.repo_key and people.identity_key = shown.identity_key
    where people.contributor_id is not null
),

from_profiles as (
    select commit_id, contributor_id, month as day, month::timestamp as authored_at, organization
    from profile_commits
    inner join _parsed.git_profiles using (capture_id)
    where role = 'author'
    qualify row_number() over (partition by commit_id order by contributor_id) = 1
)

select
    * replace (
        case when organization not in (from private_domains) then organization end as organization
    )
from (
    select * from from_readings
    union all
    select * from from_profiles
)
