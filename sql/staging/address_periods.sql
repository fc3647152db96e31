-- One row per person and period in which they used one organization's address and no other's, with
-- no break of more than three years.
with marked as (
    select
        *,
        organization = lag(organization) over person
        and day <= lag(day) over person + interval 3 year as goes_on
    from address_uses
    window person as (partition by contributor_id order by day)
),

numbered as (
    select
        *,
        count(*) filter (goes_on is not true) over (partition by contributor_id order by day)
            as period
    from marked
),

periods as (
    select
        contributor_id,
        organization,
        min(day) as first_day,
        max(day) as last_day,
        period = max(period) over (partition by contributor_id) as is_last
    from numbered
    group by contributor_id, organization, period
),

-- Somebody who also commits from a private address has not left just because they do so now.
mixing as (
    select distinct periods.contributor_id, interval 1 year as grace
    from periods
    inner join domain_uses as uses
        on periods.contributor_id = uses.contributor_id and day between first_day and last_day
    where is_last and commits > 0 and uses.organization is null
)

select
    contributor_id,
    organization,
    first_day,
    case
        when is_last and last_commit <= last_day + coalesce(grace, interval 3 month)
            then greatest(last_day, last_commit)
        else last_day
    end as last_day
from periods
left join last_commits using (contributor_id)
left join mixing using (contributor_id)
