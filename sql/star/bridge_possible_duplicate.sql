-- One row per pair of people who may be one, in the order of their names and then ids.
with of_pages as (
    select own.contributor_id, other.contributor_id as other_contributor_id, reason
    from _parsed.doubts as doubts
    inner join bridge_contributor_capture as own using (capture_id)
    inner join bridge_contributor_capture as other on doubts.other_capture_id = other.capture_id
),

of_git as (
    select
        own.contributor_id,
        other.contributor_id as other_contributor_id,
        reason,
        name,
        other_name
    from git_doubts
    inner join person_ids as own using (person)
    inner join person_ids as other on git_doubts.other_person = other.person
    where own.is_present and other.is_present
),

doubts as (
    from of_pages
    union all by name
    from of_git
),

pairs as (
    select contributor_id, other_contributor_id, reason, name, other_name from doubts
    union all
    select other_contributor_id, contributor_id, reason, name, other_name from doubts
)

select
    pairs.contributor_id,
    other_contributor_id,
    reason,
    case
        when
            other_name is not null
            and list_sort([pairs.name, other_name]) != list_sort([own.name, other.name])
            then array_to_string(list_sort(list_distinct([pairs.name, other_name])), ' and ')
    end as seen_as
from pairs
inner join dim_contributor as own on pairs.contributor_id = own.contributor_id
inner join dim_contributor as other on pairs.other_contributor_id = other.contributor_id
where (lower(own.name), own.contributor_id) < (lower(other.name), other.contributor_id)
qualify
    row_number() over (
        partition by pairs.contributor_id, other_contributor_id order by reason, seen_as
    ) = 1
order by pairs.contributor_id, other_contributor_id
