-- One row per current capture: a page, or a name and address in a repository's latest reading.
with identities as (
    select
        capture_id,
        coalesce(group_id, capture_id) as group_id,
        repo_id,
        coalesce(written_name, name) as identity_name,
        login,
        domain,
        case
            when count(groups.group_id) over (partition by groups.group_id) > 1
                then 'the same name and history'
        end as grouped
    from _parsed.identities
    left join _parsed.groups as groups using (capture_id)
    left join standing_repos using (source, repo_key)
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
where is_current
order by capture_id
