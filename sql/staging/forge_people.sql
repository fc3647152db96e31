-- One row per repository and forge account. One that only comments has no contributor, unless it
-- is joined to one, so `person` tells who is who among them all.
select
    repo_id,
    account_key,
    people.contributor_id,
    coalesce(people.contributor_id::varchar, account_key) as person,
    coalesce(people.is_bot, traits.is_bot) as is_bot,
    ai_tool
from _parsed.account_traits as traits
inner join forge_repos using (repo_key)
left join _parsed.identity_owners as owners
    on traits.repo_key = owners.repo_key and account_key = identity_key and is_present
left join people on owners.contributor_id = people.contributor_id
