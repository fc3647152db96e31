-- One row per person and unbroken run of months that their captures have seen, bots included.
-- Inside a span, a month without commits was quiet. Outside every span, it is unknown.
--
-- first_month: The span's first month.
-- last_month: Its last. Without a date, a page has seen no further than it shows.
-- dated_until: The last whole month before the capture's date. NULL without a date.
with first_page_month as (
    select min(month) as month from dim_month where is_seen_by_pages
),

page_captures as (
    select
        contributor_id,
        own.first_month,
        own.last_month,
        own.commits = people.commits as is_up_to_date,
        own.has_all_months or people.has_all_months as reaches_the_start,
        not people.has_all_months and people.active_months > (
            select count(*) from fact_contributor_month as months
            where months.contributor_id = people.contributor_id
        ) as lacks_months,
        -- A later capture with the same total shows that nothing happened since, however it is cut.
        (
            date_trunc('month', max(own.captured_at) over same_total) - interval 1 month
        )::date as dated_until
    from bridge_contributor_capture as own
    inner join dim_contributor as people using (contributor_id)
    where own.source = 'page'
    window same_total as (partition by contributor_id, own.commits)
),

page_spans as (
    select
        *,
        greatest(
            (select month from first_page_month),
            case when not reaches_the_start then first_month end
        ) as seen_from,
        greatest(last_month, dated_until) as seen_until
    from page_captures
    where first_month is not null
),

marked as (
    select
        *,
        seen_from > max(seen_until) over (
            partition by contributor_id order by seen_from, seen_until
            groups between unbounded preceding and 1 preceding
        ) + interval 1 month as follows_a_gap
    from page_spans
),

numbered as (
    select
        *,
        count(*) filter (follows_a_gap) over (partition by contributor_id order by seen_from)
            as span
    from marked
),

readings as (
    select
        contributor_id,
        is_complete,
        (date_trunc('month', since - 1) + interval 1 month)::date as seen_from,
        (date_trunc('month', least(owned.captured_at, until + 1)) - interval 1 month)::date
            as seen_until
    from bridge_contributor_capture as owned
    semi join dim_contributor using (contributor_id, source)
    where source = 'git' and is_current
),

spans as (
    select
        contributor_id,
        -- Months that are missing although no gap is left were filled in after the older capture.
        case
            when bool_or(reaches_the_start) and bool_or(lacks_months and is_up_to_date)
                then min(first_month) filter (is_up_to_date)
            else min(seen_from)
        end as first_month,
        max(seen_until) as last_month,
        max(dated_until) as dated_until
    from numbered
    group by contributor_id, span
    union all
    -- A month is quiet only if each of the person's repositories was read over all of it.
    -- A shallow clone can lack a merged branch's commits of any month.
    select
        contributor_id,
        coalesce(max(seen_from), (select min(month) from dim_month)) as first_month,
        min(seen_until) as last_month,
        min(seen_until) as dated_until
    from readings
    group by contributor_id
    having bool_and(is_complete)
)

select contributor_id, name, spans.first_month, spans.last_month, dated_until, is_bot
from spans
inner join dim_contributor using (contributor_id)
where spans.first_month <= spans.last_month
