-- One row per person read from git: how many people they work with, in their own organization and
-- outside it. Readings without details name no files, so those alone give no size.
with sizes as (
    select
        pairs.contributor_id,
        count(*) as people,
        count(*) filter (own.organization = other.organization) as colleagues
    from collaborators as pairs
    left join current_employers as own on pairs.contributor_id = own.contributor_id
    left join current_employers as other on member_id = other.contributor_id
    group by pairs.contributor_id
)

select
    contributor_id,
    case when has_details and organization is not null then coalesce(colleagues, 0) end::integer
        as organization_size,
    case when has_details then coalesce(people - colleagues, 0) end::integer as shared_repo_size
from git_identities
left join current_employers using (contributor_id)
left join sizes using (contributor_id)
