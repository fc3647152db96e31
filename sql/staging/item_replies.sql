-- One row per comment and review in a repository that has changed. Only another person's is a
-- response. Of two deleted accounts, nobody can say whether they were one.
select
    items.repo_id,
    kind,
    number,
    position,
    event,
    happened_at,
    verdict,
    is_dismissed,
    who.contributor_id,
    coalesce(who.person = items.person, false) as is_own,
    is_bot is not true and coalesce(who.person, '') != coalesce(items.person, '') as is_response
from _kept.forge_events as events
inner join credited_items as items using (repo_key, kind, number)
left join forge_people as who
    on items.repo_id = who.repo_id and events.account_key = who.account_key
where event in ('comment', 'review') and happened_at is not null
