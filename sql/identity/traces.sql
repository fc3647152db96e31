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
)

select
    capture_id,
    identities.name,
    list_concat([content_hash], urls, address_keys) as keys,
    opening_key,
    lower(repo) as git_repo,
    [year(month) * 12 + month(month) - 1 for month in coalesce(months, [])] as git_months,
    coalesce(has_living_url, false) as has_living_url,
    run_id
from _parsed.identities as identities
inner join all_captures using (capture_id)
left join _parsed.repositories using (source, repo_key)
left join _parsed.contributors using (capture_id)
left join urls using (capture_id)
