-- One row per repository, identity and day on which a commit shows its address.
-- A squashed commit has a no-reply author, so its sign-off is often the only sign of an employer.
--
-- Partition: reading
with readings as (
    select repo_id, repo_key from read_repos semi join changed_readings using (repo_id)
),

parts as (
    select repo_key, sha, identity_key, 'author' as credit
    from _parsed.commit_roles
    where role = 'author'
    union all
    select repo_key, sha, credited_key as identity_key, 'author' as credit
    from _parsed.commit_ai
    where credited_key is not null
    union all
    select repo_key, sha, identity_key, credit
    from _kept.reading_commit_people
    where credit in ('author', 'committer', 'co-authored-by', 'signed-off-by')
)

select
    repo_id,
    identity_key,
    case
        when credit = 'committer' then coalesce(corrected.committed_at, own.committed_at)::date
        else coalesce(corrected.day, own.day)
    end as day,
    organization,
    count(distinct sha) filter (credit = 'author' and not is_merge) as commits
from parts
inner join readings using (repo_key)
inner join _kept.reading_commits as own using (repo_key, sha)
left join _parsed.clock_corrections as corrected using (repo_key, sha)
left join _parsed.identity_organizations using (repo_key, identity_key)
group by all
