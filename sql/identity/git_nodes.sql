-- One row per identity in a repository, from git or a forge. Its node is its capture's id, or a
-- number below 0 if it has none.
create or replace temp table git_nodes as
with nodes as (
    select
        own.* replace (
            is_current and repo_id is not null as is_current,
            -- A corrected .mailmap takes back the addresses that an older reading joined.
            case when is_current then address_keys else address_keys[:1] end as address_keys
        ),
        coalesce(capture_id, -row_number() over (order by repo_key, identity_key)) as node,
        name as text,
        coalesce(year(list_max(authored_months)) * 12 + month(list_max(authored_months)), 0)
            as last_month
    from _parsed.identities as own
    left join standing_repos using (source, repo_key)
    where repo_key is not null
)

select
    *,
    row_number() over (order by is_current desc, commits desc, repo_key asc, identity_key asc)
        as position
from nodes
