-- One row per changed person, month and piece of work that its narrative names: up to three, and
-- two fixes. Small things are named only in a month of small things.
with pieces as (
    select
        *,
        case when is_fix then 'fixes' else 'work' end as kind,
        max(weight) over (partition by contributor_id, month) as most,
        arg_max(repo, (not is_fix, weight, piece_id)) over (partition by contributor_id, month)
            as month_repo
    from work_pieces
    where month is not null
    qualify
        row_number()
            over (partition by contributor_id, month, clause order by weight desc, piece_id asc)
        = 1
)

select
    contributor_id,
    month,
    kind,
    row_number() over heaviest as place,
    clause || case when repo != month_repo then ' (in ' || repo || ')' else '' end as words,
    month_repo,
    commit_ids
from pieces
window heaviest as (partition by contributor_id, month, kind order by weight desc, piece_id asc)
qualify place = 1 or (place <= case when is_fix then 2 else 3 end and 4 * weight >= most)
