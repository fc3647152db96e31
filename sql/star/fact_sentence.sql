-- One row per sentence of a summary or a narrative that is made from git.
--
-- Partition: person
with pieces as (
    select
        *,
        replace(split_part(words, ' ', 1), 'introduced', 'added') as verb,
        row_number() over (partition by contributor_id, month, kind, verb order by place) as repeat,
        bool_or(kind = 'work') over (partition by contributor_id, month) as has_work
    from (
        from summary_pieces
        union all by name
        from month_pieces
    )
),

-- A sentence should not use one verb again and again.
listed as (
    select
        contributor_id,
        month,
        kind,
        case
            when kind = 'lately' then 'Recently they '
            when kind = 'more' then 'They also '
            when kind = 'fixes' and has_work or month is null then 'They '
            else 'In ' || month_repo || ' they '
        end as opening,
        list(
            case
                when verb = 'added'
                    then
                        ['added', 'contributed', 'introduced'][repeat]
                        || regexp_extract(words, ' .*')
                when verb = 'fixed' and repeat = 2 then 'corrected' || words[6:]
                when verb = 'implemented' and repeat = 2 then 'built' || words[12:]
                else words
            end
            order by place
        ) as clauses,
        flatten(list(commit_ids)) as commit_ids
    from pieces
    group by all
),

sentences as (
    select
        contributor_id,
        month,
        kind,
        opening || concat_ws(
            case when len(clauses) > 2 or clauses[1] like '% and %' then ', and ' else ' and ' end,
            nullif(array_to_string(clauses[:-2], ', '), ''),
            clauses[-1]
        ) || '.' as sentence,
        commit_ids
    from listed
    union all by name
    select contributor_id, 'role' as kind, sentence, commit_ids from work_roles
    union all by name
    select *, 'subjects' as kind from work_subjects
    union all by name
    select *, 'rest' as kind from month_rests
)

select
    contributor_id,
    month,
    row_number() over (
        partition by contributor_id, month
        order by position(kind in 'role subjects work more fixes lately rest')
    ) as position,
    kind,
    sentence,
    list_sort(list_distinct(commit_ids)) as commit_ids
from sentences
