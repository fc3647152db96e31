-- One row per person read from git. The organization is that of their latest commit with one.
with latest as (
    select capture_id, max(month) as last_month
    from fact_git_commit
    group by capture_id
)

select
    contributor_id,
    any_value(usual.name) as name,
    first(organization order by last_month desc nulls last, recency asc)
    filter (organization is not null) as organization,
    any_value(usual.is_bot) as is_bot,
    bool_or(is_git_only) as is_git_only,
    max(captured_at) as captured_at,
    bool_and(not is_shallow and since is null and until is null) as is_read_whole,
    list_sort(list(distinct repo_id)) as repo_ids,
    list_sort(list(distinct repo)) as repos
from git_people
inner join person_ids using (contributor_id)
inner join git_names as usual using (person)
left join latest using (capture_id)
group by contributor_id
