-- One row per pull request and issue of a repository that has changed, with who opened it.
select items.*, repo_id, default_branch, contributor_id as opened_by_id, person, is_bot, ai_tool
from _kept.forge_items as items
inner join forge_repos using (repo_key)
semi join changed_repos using (repo_id)
left join forge_people using (repo_id, account_key)
