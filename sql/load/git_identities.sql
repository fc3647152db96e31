-- One row per identity in the readings of `derived_repos`, with what its commits add up to.
with pairs as (
    select distinct repo_key, pair_key as identity_key from _parsed.pair_members
),

facts as (
    select *
    from _kept.reading_identities
    semi join derived_repos using (repo_key)
    anti join pairs using (repo_key, identity_key)
    union all by name
    select * exclude (pair_key, place)
    from _parsed.pair_members
    semi join derived_repos using (repo_key)
),

credits as (
    select repo_key, sha, identity_key, role
    from _parsed.commit_roles
    semi join derived_repos using (repo_key)
    left join _parsed.tool_identities using (repo_key, identity_key)
    -- Scripts commit under names of their own, so that makes no person. Nor does naming a tool.
    where
        role = 'author'
        or (role != 'committer' and merge_sha is distinct from sha and ai_tool is null)
),

dated as (
    select
        repo_key,
        sha,
        position,
        commit_key,
        date_trunc('month', coalesce(corrected.day, commits.day))::date as month
    from _kept.reading_commits as commits
    semi join derived_repos using (repo_key)
    left join _parsed.clock_corrections as corrected using (repo_key, sha)
),

totals as (
    select
        repo_key,
        identity_key,
        min(position) as position,
        count(*) filter (role in ('author', 'coauthor')) as credits,
        count(*) filter (role = 'author') as commits,
        count(*) filter (role = 'author' and kind = 'feature') as features,
        count(*) filter (role = 'author' and kind = 'fix') as bugs,
        sum(lines_added + lines_deleted) filter (role = 'author') as lines_of_code,
        list_distinct(list(month) filter (role = 'author')) as authored_months,
        list_distinct(list(month) filter (role in ('author', 'coauthor'))) as months,
        list(commit_key) filter (role = 'author' and is_placeholder) as commit_keys
    from credits
    inner join dated using (repo_key, sha)
    left join facts using (repo_key, identity_key)
    left join _parsed.commit_kinds using (repo_key, sha)
    left join _parsed.commit_sizes using (repo_key, sha)
    group by repo_key, identity_key
)

select
    facts.* exclude (name, proper_name, proper_domain, mailbox_key),
    traits.* exclude (repo_key, identity_key),
    totals.* exclude (repo_key, identity_key),
    facts.name as written_name,
    organization,
    fork_owner,
    not is_placeholder and coalesce(address_key != address_keys[1], true) as is_mapped,
    coalesce(proper_name, '') != coalesce(facts.name, '') as is_renamed,
    position is not null as is_credited
from facts
inner join _parsed.identity_traits as traits using (repo_key, identity_key)
left join _parsed.identity_organizations using (repo_key, identity_key)
left join _parsed.identity_forks using (repo_key, identity_key)
left join totals using (repo_key, identity_key)
