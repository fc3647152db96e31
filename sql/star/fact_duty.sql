-- One row per release, and per time that somebody merged or reviewed the work of another person.
--
-- Partition: repository
with commits as (
    select * from fact_commit semi join changed_repos using (repo_id)
)

select
    repo_id,
    case role when 'merger' then 'merges' else 'reviews' end as duty,
    coalesce(merge_sha, sha) as sha,
    parts.contributor_id,
    max(coalesce(merge_day, day)) as day,
    min(commit_id) as commit_id
from bridge_commit_person as parts
inner join commits using (commit_id)
where
    role in ('reviewer', 'merger')
    and parts.contributor_id is distinct from credited_id
    and not is_automated
group by all
union all
select
    repo_id,
    'releases' as duty,
    sha,
    min(tags.contributor_id) as contributor_id,
    max(released_at)::date as day,
    min(commit_id) as commit_id
from fact_release as tags
semi join changed_repos using (repo_id)
left join commits using (repo_id, sha)
group by all
