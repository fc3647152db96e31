-- Lists in `erased` the captures of the repositories in `removed_keys`. Somebody who is also known
-- from elsewhere keeps their id and the decisions about them, which move to a capture that stays.
create or replace temp table erased as
select capture_id from _kept.reading_captures semi join removed_keys using (repo_key)
union
select capture_id from _parsed.profile_files semi join removed_keys using (repo_key);

create or replace temp table heirs as
with owned as (
    select capture_id, contributor_id, is_current, address_keys[1] as address
    from (
        select capture_id, contributor_id from bridge_contributor_capture
        union all
        select capture_id, contributor_id from _parsed.former_owners
    )
    inner join _parsed.identities using (capture_id)
),

going as (
    select * from owned semi join erased using (capture_id)
),

staying as (
    select * from owned anti join erased using (capture_id)
)

-- The same address comes first, so that each side of a merge keeps its own.
select
    going.capture_id,
    arg_max(
        staying.capture_id,
        (coalesce(going.address = staying.address, false), staying.is_current, -staying.capture_id)
    ) as heir_id
from going
inner join staying using (contributor_id)
group by going.capture_id;

update _kept.contributor_ids set capture_id = heir_id
from heirs
where contributor_ids.capture_id = heirs.capture_id;

set variable heirs = (select map(list(capture_id), list(heir_id)) from heirs);

update _kept.decisions set
    capture_ids = list_transform(capture_ids, lambda id: coalesce(getvariable('heirs')[id], id)),
    other_capture_ids
    = list_transform(other_capture_ids, lambda id: coalesce(getvariable('heirs')[id], id));
