-- One row per repository and non-merge commit. A reading without details leaves most columns NULL.
-- A commit in several forks has a row in each: to count it once, count only is_counted.
--
-- Partition: repository
with commits as (
    select
        commit_id,
        own.repo_id,
        sha,
        has_details,
        commit_key,
        run_id,
        day,
        month,
        authored_at,
        committed_at,
        own.contributor_id,
        coalesce(director.contributor_id, own.contributor_id) as credited_id,
        names.organization as shown_organization,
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
    left join _parsed.commit_reverts using (repo_key, sha)
    left join _parsed.commit_work using (repo_key, sha)
    left join _parsed.commit_sizes using (repo_key, sha)
    left join _parsed.commit_ai using (repo_key, sha)
    left join read_identities as director
        on own.repo_key = director.repo_key and credited_key = director.identity_key
    left join _parsed.identity_organizations as shown
        on
            own.repo_key = shown.repo_key
            and coalesce(credited_key, own.identity_key) = shown.identity_key
    left join organization_names as names on shown.organization = names.written
)

select
    own.* exclude (shown_organization, has_details, sha),
    case when has_details then own.sha end as sha,
    organization_id,
    case
        when jobs.source in ('roster', 'user') then false
        when jobs.organization is not null
            then coalesce(jobs.organization != shown_organization, true)
    end as is_organization_inferred,
    coalesce(is_bot, false) as is_automated,
    original_sha is null as is_counted,
    coalesce(id_in(original_repo_id, original_sha), commit_id) as original_id
from commits as own
left join copies on own.repo_id = copies.repo_id and own.sha = copies.sha
left join people on credited_id = people.contributor_id
left join employments as jobs
    on
        credited_id = jobs.contributor_id
        and coalesce(day, month, '-infinity') between first_day and last_day
left join dim_organization on jobs.organization = dim_organization.organization
