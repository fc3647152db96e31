-- One row per row of a roster and person whom it could mean. It is matched again in every run.
-- A name is tried only if no address or login fits, and the roster has no namesake.
with rows_keys as (
    select decision_id, line, 'address' as matched_by, unnest(address_keys) as key from _kept.roster
    union
    select decision_id, line, 'login' as matched_by, unnest(login_keys) as key from _kept.roster
    union
    select decision_id, line, 'name' as matched_by, name_key as key from _kept.roster
),

namesakes as (
    select decision_id, name_key as key
    from _kept.roster
    group by decision_id, name_key
    having
        count(distinct address_keys) filter (address_keys != []) > 1
        or count(distinct login_keys) filter (login_keys != []) > 1
),

candidates as (
    select
        decision_id,
        line,
        contributor_id,
        matched_by,
        count(*) over (partition by decision_id, line, matched_by, key) = 1
        and namesakes.key is null as is_sure
    from rows_keys
    inner join roster_keys using (matched_by, key)
    left join namesakes using (decision_id, key)
),

best as (
    select *
    from candidates
    qualify rank() over (
        partition by decision_id, line order by is_sure desc, matched_by = 'name' asc
    ) = 1
)

select decision_id, line, contributor_id, min(matched_by) as matched_by, is_sure
from best
group by decision_id, line, contributor_id, is_sure
