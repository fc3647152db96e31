-- One row per person and month: the pieces of work that mattered most, then the count of it all.
--
-- Partition: person
with chosen as (
    select
        contributor_id,
        month,
        is_fix,
        weight,
        commit_key,
        concat(quoted, ' (' || evidence || ')') as told
    from work_pieces
    where month is not null
    window
        same_month as (partition by contributor_id, month),
        same_section as (
            partition by contributor_id, month, is_fix order by weight desc, commit_key asc
        )
    -- Small things are named only in a month of small things, but the main fix always is.
    qualify
        row_number() over same_section <= 3
        and (
            weight >= 0.2 * max(weight) over same_month
            or (is_fix and row_number() over same_section = 1)
        )
),

sections as (
    select
        contributor_id,
        month,
        max(weight) as weight,
        case
            when is_fix and count(*) = 1 then 'Fix: '
            when is_fix then 'Fixes: '
            else 'Worked on '
        end || string_agg(told, '; ' order by weight desc, commit_key asc) || '.' as sentence
    from chosen
    group by contributor_id, month, is_fix
),

stories as (
    select
        contributor_id, month, string_agg(sentence, ' ' order by weight desc, sentence asc) as story
    from sections
    group by contributor_id, month
)

select
    contributor_id,
    month,
    concat_ws(
        ' ', story, concat(commits, ' to ', repos, ', ' || areas, ': ' || kinds, '.'), agents
    ) as git_narrative
from work_periods
left join stories using (contributor_id, month)
where month is not null
