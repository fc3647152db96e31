-- One row per pattern in CODEOWNERS or MAINTAINERS, and owner that it names.
--
-- Partition: repository
with commits as (
    select repo_id, contributor_id, count(*) as commits
    from fact_commit
    semi join changed_repos using (repo_id)
    group by all
),

-- A login that fits several people means the one with most of their commits, or nobody.
logins as (
    select repo_key, account, contributor_id, coalesce(any_value(commits), 0) + 1 as weight
    from _parsed.owner_identities
    inner join read_identities using (repo_key, identity_key)
    left join commits using (repo_id, contributor_id)
    where contributor_id is not null
    group by repo_key, account, contributor_id
    qualify weight >= 0.75 * sum(weight) over (partition by repo_key, account)
)

select
    read_repos.repo_id,
    id_in(read_repos.repo_id, concat_ws(' ', source, line)) as rule_id,
    source,
    line,
    pattern,
    position,
    coalesce(written.name, owners.account, '…@' || written.domain) as owner,
    coalesce(addressed.contributor_id, logins.contributor_id) as contributor_id
from _kept.reading_owners as owners
inner join read_repos using (repo_key)
semi join changed_repos using (repo_id)
left join _kept.reading_identities as written using (repo_key, identity_key)
left join read_identities as addressed using (repo_key, identity_key)
left join logins on owners.repo_key = logins.repo_key and owners.account = logins.account
where owner is not null
