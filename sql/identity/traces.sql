-- One row per capture of a person: the name, and the keys that settle whose it is.
with living_urls as (
    select url from _kept.sightings semi join _parsed.groups using (capture_id)
    anti join _parsed.shared_urls using (url)
    where url is not null
),

urls as (
    select
        capture_id,
        list(url) as urls,
        bool_or(url in (select url from living_urls)) as has_living_url
    from _kept.sightings
    anti join _parsed.shared_urls using (url)
    where url is not null
    group by capture_id
),

git_months as (
    select capture_id, list(distinct year(month) * 12 + month(month) - 1) as months
    from _parsed.git_commits
    where month is not null
    group by capture_id
),

profiles as (
    select capture_id, name, opening_key from _parsed.contributors
    union all by name
    select capture_id, name, address_keys, lower(repo) as git_repo from _parsed.git_profiles
)

select
    capture_id,
    name,
    list_concat([content_hash], urls, address_keys) as keys,
    opening_key,
    git_repo,
    coalesce(months, []) as git_months,
    coalesce(has_living_url, false) as has_living_url,
    run_id
from profiles
inner join all_captures using (capture_id)
left join urls using (capture_id)
left join git_months using (capture_id)
