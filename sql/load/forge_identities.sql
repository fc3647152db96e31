-- One row per account in the repositories of `staged_forges`.
select
    repo_key,
    account_key as identity_key,
    traits.name,
    name_key,
    is_bot,
    is_credited,
    lower(login) as login,
    account,
    address_keys
from _kept.forge_accounts
semi join staged_forges using (repo_key)
inner join _parsed.account_traits as traits using (repo_key, account_key)
