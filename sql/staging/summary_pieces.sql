-- One row per changed person and piece of work that their summary names: up to five that mattered
-- most and two of the last six months, as far as 90 words allow.
with opened as (
    select contributor_id, sum(len(string_split(sentence, ' '))) as opening_words
    from (
        from work_roles
        union all by name
        from work_subjects
    )
    group by contributor_id
),

windows as (
    select contributor_id, min(lately_since) as lately_since, min(first_month) as first_month
    from work_places
    group by contributor_id
),

pieces as (
    select
        work_pieces.*,
        work_roles.repo_id as main_repo_id,
        month >= lately_since and first_month < lately_since as is_late
    from work_pieces
    inner join work_roles using (contributor_id)
    inner join windows using (contributor_id)
    where not is_bot
    qualify
        row_number()
            over (partition by contributor_id, clause order by weight desc, piece_id asc, month asc)
        = 1
),

ranked as (
    select
        *,
        row_number() over heaviest as rank,
        weight / max(weight) over heaviest as share,
        case
            when rank <= 3 and share >= 0.25 then 'work'
            when is_late then 'lately'
            when rank <= 5 and share >= 0.25 then 'more'
        end as kind
    from pieces
    window heaviest as (partition by contributor_id order by weight desc, piece_id asc, month asc)
),

named as (
    select *, row_number() over heaviest as place
    from ranked
    where kind is not null
    window heaviest as (partition by contributor_id, kind order by rank)
    qualify kind = 'work' or (place <= 2 and 2 * weight >= max(weight) over heaviest)
)

select
    contributor_id,
    kind,
    place,
    clause || case when repo_id != main_repo_id then ' (in ' || repo || ')' else '' end as words,
    commit_ids
from named
inner join opened using (contributor_id)
qualify
    opening_words + sum(len(string_split(words, ' ')) + 2) over (
        partition by contributor_id order by kind = 'more' asc, place asc, kind desc
    ) <= 90
