-- One row per person who is not taken for a bot, though most of their commits have signs of one.
select
    contributor_id,
    list_sort(list_distinct(flatten(list(bot_signs)))) as signs
from _parsed.identities
inner join _parsed.identity_owners using (repo_key, identity_key)
inner join people using (contributor_id)
where is_current and not (people.is_bot or is_marked)
group by contributor_id
having 2 * sum(commits) filter (len(bot_signs) > 0) > sum(commits)
