-- One row per changed person: the sentence on their topics, or else their kinds of work, and their
-- languages. Somebody with a commit or two needs none, if those can be told.
with totals as (
    select contributor_id, count(*) as total, min(month) as first_month
    from work_commits
    group by contributor_id
    having total >= 3 or count(clause) = 0
),

shown as (
    select contributor_id, commit_id, category, wording, is_part, place
    from work_commits
    inner join bridge_commit_skill using (commit_id)
    inner join work_skills using (contributor_id, skill_id)
    union all by name
    select contributor_id, commit_id, 'work' as category, subject as wording
    from work_commits
    where subject is not null
),

-- A topic must be in a twentieth of their commits or in 20, and anything else in a quarter.
named as (
    select
        contributor_id,
        category,
        wording,
        coalesce(is_part, false) as is_part,
        list(commit_id) as commit_ids,
        row_number() over (
            partition by contributor_id, category order by place asc, count(*) desc, wording asc
        ) as position
    from shown
    inner join totals using (contributor_id)
    group by contributor_id, category, wording, shown.is_part, place, total
    having
        case
            when category = 'topic' then 20 * count(*) >= least(total, 400)
            else 4 * count(*) >= total
        end
    qualify
        position <= case category when 'language' then 2 else 3 end
        and not (
            category = 'work' and bool_or(category = 'topic') over (partition by contributor_id)
        )
),

lists as (
    select
        contributor_id,
        list(wording order by position) filter (category != 'language' and not is_part) as fields,
        list(wording order by position) filter (is_part) as parts,
        string_agg(wording, ' and ' order by position) filter (category = 'language') as languages,
        list_distinct(flatten(list(commit_ids) filter (category != 'language'))) as on_subjects,
        bool_or(category = 'topic') as has_topics,
        flatten(list(commit_ids)) as commit_ids
    from named
    group by contributor_id
),

worded as (
    select
        *,
        'the '
        || nullif(concat_ws(' and ', nullif(array_to_string(parts[:-2], ', '), ''), parts[-1]), '')
        || ' code' as code,
        list_filter(coalesce(fields, []) || [code], lambda subject: subject is not null) as listed,
        nullif(concat_ws(
            case when len(parts) > 1 then ' and on ' else ' and ' end,
            nullif(array_to_string(listed[:-2], ', '), ''),
            listed[-1]
        ), '') as subjects
    from lists
),

partly_read as (
    select contributor_id, bool_or(is_partly_read) as is_partly_read
    from work_places
    group by contributor_id
)

select
    contributor_id,
    concat(
        case
            when not is_current then 'They worked '
            when is_partly_read or first_month is null then 'They have worked '
            else strftime(first_month, 'Since %Y they have worked ')
        end,
        case
            when subjects is null then 'in ' || languages
            when len(on_subjects) = total then concat('on ', subjects, ', in ' || languages)
            when
                2 * len(on_subjects) > total
                then concat('mainly on ', subjects, ', in ' || languages)
            when languages is null then 'on ' || subjects || ', among other things'
            when not has_topics then 'in ' || languages
            else 'in ' || languages || ', notably on ' || subjects
        end,
        '.'
    ) as sentence,
    worded.commit_ids
from worded
inner join totals using (contributor_id)
inner join work_roles using (contributor_id)
inner join partly_read using (contributor_id)
where not is_bot
