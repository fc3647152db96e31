-- One row per cohort of newcomers and month since. An undated capture sees a month only if the
-- person came back, which would flatter the rate, so retention_pct counts only dated captures.
--
-- cohort_month: The month in which these newcomers first committed.
-- months_since: Months from cohort_month to month.
-- people: The cohort's size.
-- active_people: Those who committed in the month.
-- quiet_people: Those whom the captures show to have been quiet in it.
-- unknown_people: Those whose captures could not have seen it.
-- judged_people: Those with a capture dated after the month's end.
-- retention_pct: The share of judged_people who were active. NULL if there are none.
-- least_retention_pct: active_people as a share of people: a lower bound, dated or not.
with followed as (
    select
        newcomers.first_month as cohort_month,
        month,
        active.month is not null as is_active,
        coalesce(month <= seen_spans.last_month, false) as is_seen,
        coalesce(month <= dated_until, false) as is_judged
    from newcomers
    inner join dim_month on newcomers.first_month <= dim_month.month
    left join seen_spans using (contributor_id)
    left join fact_contributor_month as active using (contributor_id, month)
)

select
    cohort_month,
    date_diff('month', cohort_month, month) as months_since,
    month,
    count(*) as people,
    count(*) filter (is_active) as active_people,
    count(*) filter (is_seen and not is_active) as quiet_people,
    count(*) filter (not is_seen and not is_active) as unknown_people,
    count(*) filter (is_judged) as judged_people,
    round(100 * count(*) filter (is_judged and is_active) / nullif(judged_people, 0), 1)
        as retention_pct,
    round(100 * active_people / people, 1) as least_retention_pct
from followed
group by cohort_month, month
order by cohort_month, month
