-- One row per person with 3 or more active months whom a dated capture shows to have been quiet for
-- the 3 or more whole months since, without bots. An undated, old or cut capture is no departure.
with in_git as (
    select contributor_id, max(month) as last_month
    from fact_git_commit
    group by contributor_id
)

select
    contributor_id,
    people.name,
    organization,
    source,
    commits,
    active_months,
    people.last_month,
    dated_until as seen_until,
    date_diff('month', people.last_month, dated_until) as quiet_months
from dim_contributor as people
inner join seen_spans as spans using (contributor_id)
left join in_git using (contributor_id)
left join dim_organization using (organization_id)
where
    not is_bot
    and active_months >= 3
    and spans.first_month <= people.last_month + interval 1 month
    and dated_until >= people.last_month + interval 3 month
    -- A later commit or co-author credit in git shows that they are still there.
    and coalesce(in_git.last_month <= people.last_month, true)
