-- One row per person and month, and one with a NULL month for all time: what they did and where,
-- in words.
with periods as (
    select contributor_id, month, repo, area, singular, plural, weight, is_by_agent
    from work_commits
    where month is not null
    union all
    select
        contributor_id, null as month, repo, present_area, singular, plural, weight, is_by_agent
    from work_commits
),

totals as (
    select contributor_id, month, count(*) as total, count(*) filter (is_by_agent) as by_agent
    from periods
    group by contributor_id, month
),

items as (
    select
        contributor_id,
        month,
        'kinds' as topic,
        format('{:,} {}', count(*), case when count(*) = 1 then singular else plural end) as item,
        count(*) as commits,
        -- Features and fixes are always named, and come first.
        case singular when 'feature' then 2e12 when 'fix' then 1e12 else count(*) end as weight
    from periods
    where singular is not null
    group by contributor_id, month, singular, plural
    union all
    select
        contributor_id,
        month,
        'repos' as topic,
        repo as item,
        count(*) as commits,
        count(*) as weight
    from periods
    group by contributor_id, month, repo
    union all
    select
        contributor_id,
        month,
        'areas' as topic,
        area as item,
        count(*) as commits,
        sum(weight) as weight
    from periods
    where area is not null
    group by contributor_id, month, area
),

ranked as (
    select
        *,
        row_number() over (same_list order by weight desc, item asc)
        <= case topic when 'kinds' then 4 else 3 end
        and (topic != 'areas' or weight >= 0.2 * max(weight) over same_list) as is_named
    from items
    window same_list as (partition by contributor_id, month, topic)
),

lists as (
    select
        contributor_id,
        month,
        topic,
        sum(commits) filter (is_named)::bigint as named_commits,
        count(*) filter (not is_named) as unnamed,
        list(item order by weight desc, item asc) filter (is_named) as named
    from ranked
    group by contributor_id, month, topic
),

completed as (
    select
        lists.* exclude (named),
        total - named_commits as rest,
        named || case
            when topic = 'repos' and unnamed > 0 then [format('{:,} more', unnamed)]
            when topic = 'kinds' and rest = 1 then ['1 other change']
            when topic = 'kinds' and rest > 1 then [format('{:,} other changes', rest)]
            else []
        end as named
    from lists
    inner join totals
        on
            lists.contributor_id = totals.contributor_id
            and lists.month is not distinct from totals.month
),

worded as (
    select
        *,
        concat_ws(' and ', nullif(array_to_string(named[:-2], ', '), ''), named[-1]) as words
    from completed
),

phrases as (
    select
        contributor_id,
        month,
        max(words) filter (topic = 'kinds') as kinds,
        max(words) filter (topic = 'repos') as repos,
        max(words) filter (topic = 'areas') as areas,
        max(named_commits) filter (topic = 'areas') as in_areas
    from worded
    group by contributor_id, month
)

select
    totals.contributor_id,
    totals.month,
    total,
    repos,
    format('{:,} commit{}', total, case when total > 1 then 's' else '' end) as commits,
    case when total > 1 then kinds end as kinds,
    case
        when in_areas = total then 'in '
        when 2 * in_areas > total then 'mostly in '
        else 'especially in '
    end || areas as areas,
    case
        when by_agent = 0 then null
        when total = 1 then 'An AI agent made it for them.'
        when by_agent = total then 'An AI agent made all of these for them.'
        else format('An AI agent made {:,} of these for them.', by_agent)
    end as agents
from totals
inner join phrases
    on
        totals.contributor_id = phrases.contributor_id
        and totals.month is not distinct from phrases.month
