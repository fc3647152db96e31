-- One row per repository and non-merge commit. Version 1 profile files leave most columns NULL.
-- A commit in several forks has a row in each: to count it once, count only is_counted.
with from_readings as (
    select
        commit_id,
        own.repo_id,
        sha,
        commit_key,
        run_id,
        day,
        month,
        authored_at,
        committed_at,
        own.contributor_id,
        coalesce(director.contributor_id, own.contributor_id) as credited_id,
        subject,
        kind,
        declared_type,
        work,
        piece,
        files,
        lines_added,
        lines_deleted,
        ai_tool,
        ai_role,
        reverted_by
    from read_commits as own
    left join _kept.reading_arrivals using (repo_key, sha)
    left join _parsed.commit_kinds using (repo_key, sha)
    left join _parsed.commit_work using (repo_key, sha)
    left join _parsed.commit_sizes using (repo_key, sha)
    left join _parsed.commit_ai using (repo_key, sha)
    left join read_identities as director
        on own.repo_key = director.repo_key and credited_key = director.identity_key
),

from_profiles as (
    select
        commit_id,
        repo_id,
        commit_key,
        run_id,
        month,
        own.contributor_id,
        own.contributor_id as credited_id,
        subject,
        kind,
        lines_added,
        lines_deleted,
        case when is_ai_assisted then 'assisted' end as ai_role
    from profile_commits as own
    inner join bridge_contributor_capture using (capture_id)
    where role = 'author'
    qualify row_number() over (partition by commit_id order by own.contributor_id) = 1
),

every_commit as (
    select * from from_readings
    union all by name
    select * from from_profiles
),

-- Of the forks that hold a commit, it counts in the largest.
sizes as (
    select repo_id, repo, count(*) as size
    from every_commit
    inner join dim_repo using (repo_id)
    group by repo_id, repo
)

select
    every_commit.*,
    organization_id,
    is_inferred as is_organization_inferred,
    row_number() over (partition by commit_key order by size desc, repo asc) = 1 as is_counted
from every_commit
inner join sizes using (repo_id)
left join commit_organizations using (commit_id)
left join dim_organization using (organization)
