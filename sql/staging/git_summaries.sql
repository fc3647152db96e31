-- One row per person read from git: where they worked, on what, with what, and what they did last.
--
-- Partition: person
with spans as (
    select
        contributor_id,
        min(month) as first_month,
        max(month) as last_month,
        bool_or(is_partly_read) as is_partly_read
    from work_commits
    group by contributor_id
),

-- The same title in two months is named once.
pieces as (
    select
        contributor_id,
        weight,
        commit_key,
        month > last_month - interval 3 month as is_late,
        case when first_month < last_month then strftime(month, '%b %Y') end as dated,
        concat(quoted, ' (' || nullif(concat_ws(', ', dated, evidence), '') || ')') as told
    from work_pieces
    inner join spans using (contributor_id)
    qualify
        row_number() over (partition by contributor_id, quoted order by weight desc, commit_key asc)
        = 1
),

placed as (
    select
        *,
        row_number() over (same_person order by weight desc, commit_key asc) <= 3
        and weight >= 0.2 * max(weight) over same_person as is_main
    from pieces
    window same_person as (partition by contributor_id)
),

named as (
    select * from placed
    where is_main or is_late
    window same_list as (partition by contributor_id, is_main)
    qualify
        is_main or (
            row_number() over (same_list order by weight desc, commit_key asc) <= 2
            and weight >= 0.2 * max(weight) over same_list
        )
),

stories as (
    select
        contributor_id,
        string_agg(told, '; ' order by weight desc, commit_key asc) filter (is_main) as main,
        string_agg(told, '; ' order by weight desc, commit_key asc) filter (not is_main) as late
    from named
    group by contributor_id
),

own_work as (
    select
        contributor_id,
        concat_ws(
            ' ',
            concat(
                'Worked on ',
                repos,
                case
                    when first_month = last_month then strftime(last_month, ' in %B %Y')
                    else strftime(first_month, ' from %B %Y') || strftime(last_month, ' to %B %Y')
                end,
                ', ' || areas,
                '.'
            ),
            'Main work: ' || main || '.',
            case
                when first_month <= last_month - interval 3 month
                    then 'Most recently: ' || late || '.'
            end,
            skills,
            concat(commits, ': ' || kinds, '.'),
            agents,
            case when is_partly_read then 'Only part of the history was read.' end
        ) as sentences
    from work_periods
    inner join spans using (contributor_id)
    left join stories using (contributor_id)
    left join work_skills using (contributor_id)
    where month is null
)

select
    contributor_id,
    coalesce(sentences || coalesce(' ' || briefly, ''), in_full) as git_summary
from own_work
full join work_credits using (contributor_id)
