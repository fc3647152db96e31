-- One row per person. Their name and totals come from their page if they have one, else from git.
-- `mark` overrules the rules that tell bots.
with marks as (
    select contributor_id, arg_max(kind, decision_id) = 'bot' as is_bot
    from decided_people
    where kind in ('bot', 'human')
    group by contributor_id
)

select
    contributor_id,
    coalesce(page_totals.name, git_identities.name) as name,
    case when page_totals.name is null then 'git' else 'page' end as source,
    coalesce(marks.is_bot, page_totals.is_bot or git_identities.is_bot, false) as is_bot,
    marks.is_bot is not null as is_marked
from page_totals
full join git_identities using (contributor_id)
left join marks using (contributor_id)
