-- One row per sentence of a summary or a narrative that is made from git.
--
-- Partition: person
with pieces as (
    select
        *,
        regexp_replace(words, '^introduced', 'added') as clause,
        regexp_extract(words, ' (in|to) the (documentation|tests|configuration)$') as tail
    from (
        from summary_pieces
        union all by name
        from month_pieces
    )
),

grouped as (
    select
        contributor_id,
        month,
        kind,
        month_repo,
        list(clause order by place) as whole_clauses,
        case when min(tail) = max(tail) then min(tail) else '' end as shared_tail,
        flatten(list(commit_ids)) as commit_ids
    from pieces
    group by all
),

-- A place that all clauses end in is said once.
split as (
    select
        *,
        list_transform(whole_clauses, lambda whole: whole[:-1 - len(shared_tail)]) as clauses,
        list_transform(whole_clauses, lambda whole: split_part(whole, ' ', 1)) as verbs
    from grouped
),

judged as (
    select
        *,
        regexp_matches(array_to_string(clauses[:-2], ' '), ' (and|or) ') as has_and,
        list_unique(verbs) = 1 and not regexp_matches(clauses[-1], ' (from|in|to) |\(')
        and not regexp_matches(
            array_to_string(clauses[:-2], ' '),
            '^made|\(| (and|as|by|for|from|in|into|of|on|or|to|up|using|with) '
        ) as is_plain,
        bool_or(kind = 'work') over (partition by contributor_id, month) as has_work
    from split
),

-- A verb is said once for a plain list. Elsewhere it gives way to another, if it comes again.
listed as (
    select
        *,
        list_transform(generate_series(1, len(clauses)), lambda n: case
            when list_position(verbs, verbs[n]) = n then clauses[n]
            when is_plain then clauses[n][len(verbs[n]) + 2:]
            when n = 3 and verbs[2] = verbs[1]
                then regexp_replace(clauses[n], '^added', 'introduced')
            when verbs[n] = 'fixed' then 'corrected' || clauses[n][6:]
            else regexp_replace(clauses[n], '^added', 'contributed')
        end) as told
    from judged
),

sentences as (
    select
        contributor_id,
        month,
        kind,
        case
            when kind = 'lately' then 'Recently they '
            when kind = 'more' then 'They also '
            when kind = 'fixes' and has_work or month is null then 'They '
            else 'In ' || month_repo || ' they '
        end || in_words(
            told, case when has_and or len(told) > 2 and not is_plain then ', and ' else ' and ' end
        ) || shared_tail || '.' as sentence,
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
