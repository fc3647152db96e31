-- One row per row of a roster and person whom it could mean. It is matched again in every run.
-- A name is tried only if no address or login fits, and the roster has no namesake.
with rows_keys as (
    select decision_id, file, line, is_public, 'address' as matched_by, unnest(address_keys) as key
    from _kept.roster
    union all
    select decision_id, file, line, is_public, 'login' as matched_by, unnest(login_keys) as key
    from _kept.roster
    union all
    select decision_id, file, line, is_public, 'name' as matched_by, unnest(name_keys) as key
    from _kept.roster
),

namesakes as (
    select decision_id, key
    from (select *, unnest(name_keys) as key from _kept.roster)
    group by decision_id, file, key
    having
        count(distinct address_keys) filter (address_keys != []) > 1
        or count(distinct login_keys) filter (login_keys != []) > 1
        or count(distinct entry) > 1
),

candidates as (
    select
        rows_keys.* exclude (key),
        contributor_id,
        count(*) over (partition by decision_id, file, line, matched_by, key) = 1
        and (decision_id, key) not in (select (decision_id, key) from namesakes) as is_clear
    from rows_keys
    inner join roster_keys using (matched_by, key)
),

best as (
    select *
    from candidates
    qualify rank() over (
        partition by decision_id, file, line order by is_clear desc, matched_by = 'name' asc
    ) = 1
),

matches as (
    select
        decision_id,
        file,
        line,
        is_public,
        contributor_id,
        is_clear,
        min(matched_by) as matched_by,
        bool_or(matched_by = 'login') as has_login,
        count(*) filter (matched_by != 'name') as proofs
    from best
    group by decision_id, file, line, is_public, contributor_id, is_clear
),

-- Public lists put one login or address in several people's entries. The best fit is theirs, and
-- addresses alone settle no tie.
fits as (
    select
        *,
        rank() over (
            partition by decision_id, contributor_id, is_public, is_clear
            order by has_login desc, proofs desc
        ) as place
    from matches
)

select
    decision_id,
    file,
    line,
    contributor_id,
    matched_by,
    is_clear and (
        not fits.is_public or (place = 1 and (has_login or count(distinct login_keys) over tie = 1))
    ) as is_sure
from fits
inner join _kept.roster using (decision_id, file, line)
window tie as (partition by decision_id, contributor_id, fits.is_public, is_clear, place)
