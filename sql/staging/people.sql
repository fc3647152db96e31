-- One row per person. Their name and totals come from their page if they have one, else from git.
select
    contributor_id,
    coalesce(page_totals.name, git_identities.name) as name,
    case when page_totals.name is null then 'git' else 'page' end as source,
    coalesce(page_totals.is_bot, false) or coalesce(git_identities.is_bot, false) as is_bot
from page_totals
full join git_identities using (contributor_id)
