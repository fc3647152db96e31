-- One row per current capture: a page, or a name and address in a repository's latest reading.
with pages as (
    select
        capture_id,
        group_id,
        name as identity_name,
        if(count(*) over (partition by group_id) > 1, 'the same name and history', null) as grouped
    from _parsed.contributors
    inner join _parsed.groups using (capture_id)
),

git as (
    select
        capture_id,
        capture_id as group_id,
        repo_id,
        coalesce(facts.name, git_people.name) as identity_name,
        login,
        -- A version 1 profile keeps the domain only if it is an organization's.
        if(is_from_file, organization, domain) as domain
    from git_people
    left join _kept.reading_captures using (capture_id, repo_key)
    left join _kept.reading_identities as facts using (repo_key, identity_key)
),

identities as (
    from pages
    union all by name
    from git
)

select
    capture_id,
    repo_id,
    identity_name,
    login,
    domain,
    case
        when count(*) over (partition by contributor_id) > 1
            then concat_ws('; ', grouped, evidence)
    end as evidence
from identities
inner join bridge_contributor_capture using (capture_id)
left join join_evidence using (group_id)
order by capture_id
