-- One row per person and canonical skill or language, with the evidence, without bots. Lists stop
-- at their caps and cut pages lose them, so a missing row does not mean a missing skill.
--
-- repos: The person's repositories that show the skill.
-- repo_names: Their names, divided by commas. NULL if there are none.
-- active_months: The most active months in any one of them. Their months can overlap, so they are
--     not added. NULL if there are none.
-- last_month: The last active month in any of them. NULL if there are none.
-- is_on_profile_list: It is on the profile's own list.
-- last_active_month: The person's last active month anywhere.
-- commits: The most commits that show it in any one repository. NULL from pages alone.
-- files: The most files that show it in any one repository. NULL if that is not known.
with claims as (
    select contributor_id, canonical_skill, repo, active_months, last_month, commits, files
    from skill_evidence
    union all by name
    select contributor_id, canonical_skill
    from bridge_contributor_skill
    inner join dim_skill using (skill_id)
),

evidence as (
    select
        contributor_id,
        canonical_skill,
        count(repo) as repos,
        list(repo) filter (repo is not null) as repo_names,
        max(active_months) as active_months,
        max(last_month) as last_month,
        bool_or(repo is null) as is_on_profile_list,
        max(commits) as commits,
        max(files) as files
    from claims
    group by contributor_id, canonical_skill
),

canonical as (
    select distinct canonical_skill, is_language from dim_skill
)

select
    contributor_id,
    name,
    organization,
    canonical_skill,
    is_language,
    repos,
    array_to_string(list_sort(repo_names), ', ') as repo_names,
    evidence.active_months,
    evidence.last_month,
    is_on_profile_list,
    dim_contributor.last_month as last_active_month,
    evidence.commits,
    evidence.files,
    is_bot
from evidence
inner join canonical using (canonical_skill)
inner join dim_contributor using (contributor_id)
left join dim_organization using (organization_id)
where not is_bot
