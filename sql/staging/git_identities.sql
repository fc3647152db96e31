-- One row per person read from git, under their fullest usual name.
select
    contributor_id,
    usual.name,
    usual.is_bot,
    bool_or(has_details) as has_details,
    max(captured_at) as captured_at,
    not bool_or(is_partly_read) as is_read_whole,
    list_sort(list(distinct repo_id)) as repo_ids,
    list_sort(list(distinct repo)) as repos
from git_people
inner join person_ids using (contributor_id)
inner join git_names as usual using (person)
group by contributor_id, usual.name, usual.is_bot
