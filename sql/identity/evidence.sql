-- One row per page in `compared`, by name and then newest first: what tells whose it is.
with months as (
    select
        capture_id,
        list_reverse_sort(list([year(month) * 12 + month(month) - 1, commits, features])) as months
    from _parsed.commits_per_month
    semi join compared using (capture_id)
    group by capture_id
),

cards as (
    select capture_id, list(lower(repo)) as repos
    from _parsed.repos
    semi join compared using (capture_id)
    group by capture_id
),

addresses as (
    select capture_id, list(url) as urls
    from _kept.sightings
    semi join compared using (capture_id)
    anti join _parsed.shared_urls using (url)
    where url is not null
    group by capture_id
)

select
    name_key,
    capture_id,
    commits,
    features,
    bugs,
    active_months,
    coalesce(months, []) as months,
    has_all_months,
    list_concat(cards.repos, list_transform(mentions, lambda repo: lower(repo))) as repos,
    has_all_repos,
    coalesce(cards.repos, []) as cards,
    coalesce(urls, []) as urls
from _parsed.contributors
semi join compared using (capture_id)
inner join _kept.captures using (capture_id)
left join months using (capture_id)
left join cards using (capture_id)
left join addresses using (capture_id)
order by name_key asc, commits desc, active_months desc nulls last, content_hash asc
