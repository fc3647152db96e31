-- One row per changed person: the sentence on what they worked on. That is their topics, or else
-- their kinds of work and their folders. Somebody with a commit or two needs none, if those can be
-- told.
with totals as (
    select contributor_id, count(*) as total, min(month) as first_month
    from work_commits
    group by contributor_id
    having total >= 3 or contributor_id not in (select contributor_id from work_pieces)
),

shown as (
    select contributor_id, commit_id, category, wording, is_part, place
    from work_commits
    inner join bridge_commit_skill using (commit_id)
    inner join work_skills using (contributor_id, skill_id)
    union all
    select
        contributor_id,
        commit_id,
        unnest(['work', 'area']) as category,
        unnest([subject, '`' || area || '`']) as wording,
        false as is_part,
        null as place
    from work_commits
),

-- A topic must be in a twentieth of their commits or in 20.
counted as (
    select
        contributor_id,
        category,
        wording,
        is_part,
        place,
        total,
        list(commit_id) as commit_ids,
        count(*) as commits,
        bool_or(category = 'topic') over (partition by contributor_id) as has_topics
    from shown
    inner join totals using (contributor_id)
    where wording is not null
    group by contributor_id, category, wording, is_part, place, total
    having 20 * commits >= least(total, 400)
),

-- Beside topics, features, fixes and folders go without saying.
named as (
    select
        *,
        case
            when category = 'topic' then case when is_part then 'part' else 'field' end
            when
                has_topics
                and wording in ('tests', 'documentation', 'the build', 'performance', 'refactoring')
                then case when commits >= greatest(5, total / 20) then 'beside' end
            when 4 * commits < total then null
            when category = 'language' then category
            when has_topics then null
            when category = 'work' then 'field'
            else category
        end as slot,
        row_number() over (
            partition by contributor_id, category order by place asc, commits desc, wording asc
        ) as position
    from counted
    where slot is not null
    qualify
        position
        <= case category when 'topic' then 3 else 2 end
        + (total >= 100 and category in ('topic', 'work'))::integer
),

-- Beside the tile layer code, the layer code goes without saying.
said as (
    select * from named as own
    where
        category != 'topic' or not exists (
            select 1 from named as other
            where
                (other.contributor_id, other.category) = (own.contributor_id, 'topic')
                and lower(other.wording) != lower(own.wording)
                and contains(lower(other.wording), lower(own.wording))
        )
),

lists as (
    select
        contributor_id,
        total,
        list(wording order by position) filter (slot = 'field') as fields,
        list(wording order by position) filter (slot = 'part') as parts,
        bool_or(category = 'topic') as has_topics,
        list(wording order by position) filter (slot = 'beside') as beside,
        list(wording order by len(wording), wording) filter (slot = 'area') as folders,
        string_agg(wording, ' and ' order by position) filter (slot = 'language') as languages,
        list_unique(flatten(list(commit_ids) filter (slot in ('field', 'part')))) as on_subjects,
        list_unique(flatten(list(commit_ids) filter (slot = 'language'))) as in_languages,
        sum(commits) filter (slot = 'area') as in_areas,
        flatten(list(commit_ids)) as commit_ids
    from said
    group by contributor_id, total
),

placed as (
    select
        *,
        -- A folder stands for what is inside it.
        case
            when starts_with(folders[2], rtrim(folders[1], '`')) and folders[1] like '%/`'
                then folders[1]
            else array_to_string(folders, ' and ')
        end as areas
    from lists
),

listed as (
    select
        *,
        case when len(parts) > 1 then 'the ' || in_words(parts, ' and ') || ' code' end as code,
        case
            when len(parts) = 1 then list_append(fields, 'the ' || parts[1] || ' code')
            when has_topics or 2 * on_subjects > total then fields
        end as subjects,
        case
            when in_areas = total then 'in ' || areas
            when 2 * in_areas > total then 'largely in ' || areas
            when 2 * in_languages > total then 'in ' || languages
        end as place
    from placed
)

select
    contributor_id,
    concat(
        case
            when not is_current then 'They worked '
            when is_partly_read or first_month is null then 'They have worked '
            else strftime(first_month, 'Since %Y they have worked ')
        end,
        case when 2 * on_subjects > total and on_subjects < total then 'mainly ' end,
        case
            when subjects is null and code is null then replace(place, 'in `', 'on `')
            when total = 1
                then concat(
                    'on ',
                    regexp_replace(subjects[1], '^(bug fix|new feature)e?s', 'a \1'),
                    ' ' || place
                )
            else
                concat(
                    'on ', concat_ws(' and on ', in_words(subjects, ' and '), code), ', ' || place
                )
        end,
        ', and also on ' || in_words(beside, ' and '),
        '.'
    ) as sentence,
    listed.commit_ids
from listed
inner join totals using (contributor_id, total)
inner join work_roles using (contributor_id)
where not is_bot and coalesce(subjects[1], code, place) is not null
