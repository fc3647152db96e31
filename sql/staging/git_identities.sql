-- One row per person read from git, under their fullest usual name.
select
    contributor_id,
    usual.name,
    usual.is_bot,
    bool_or(is_git_only) as is_git_only,
    max(captured_at) as captured_at,
    bool_and(not is_shallow and since is null and until is null) as is_read_whole,
    list_sort(list(distinct repo_id)) as repo_ids,
    list_sort(list(distinct repo)) as repos
from git_people
inner join person_ids using (contributor_id)
inner join git_names as usual using (person)
group by contributor_id, usual.name, usual.is_bot
