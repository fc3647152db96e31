-- One row per changed person and piece of work that their summary names: up to six that mattered
-- most and three of the last six months, as far as 100 words allow.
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
    -- Two clauses that end alike tell of one thing.
    qualify
        row_number() over (
            partition by contributor_id, rtrim(regexp_extract(clause, '\S+ \S+$'), 's')
            order by weight desc, piece_id asc, month asc
        ) = 1
),

-- One busy year should not stand for a whole career.
spread as (
    select
        * replace (weight / row_number() over (
            partition by contributor_id, year(month) order by weight desc, piece_id asc, month asc
        ) as weight)
    from pieces
),

ranked as (
    select
        *,
        row_number() over heaviest as rank,
        case
            when is_late and rank > 1 then 'lately'
            else 'work'
        end as period
    from spread
    window heaviest as (partition by contributor_id order by weight desc, piece_id asc, month asc)
    qualify 30 * weight >= max(weight) over heaviest
),

named as (
    select
        *,
        row_number() over heaviest as place,
        case when period = 'work' and place > 3 then 'more' else period end as kind
    from ranked
    window heaviest as (partition by contributor_id, period order by rank)
    qualify
        place <= case period when 'work' then 6 else 3 end
        and weight >= least(500, max(weight) over heaviest / 12)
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
    opening_words
    + sum(len(string_split(words, ' ')))
        over (partition by contributor_id order by place asc, kind desc)
    <= 88
