-- One row per person with commits in 3 or more months who is quiet or no longer active, without
-- bots. An undated, old or cut capture is no departure. person_status has everybody.
--
-- commits: The person's commits in all.
-- seen_until: The last whole month in which more work would have been seen.
-- quiet_months: Whole months without any work, up to seen_until.
-- Other columns: dim_contributor, fact_person_status
with stopped as (
    select
        * replace ((date_trunc('month', seen_until + 1) - interval 1 month)::date as seen_until)
    from fact_person_status
    where is_quiet or not is_active
)

select
    contributor_id,
    name,
    organization,
    source,
    commits,
    active_months,
    last_month,
    seen_until,
    date_diff('month', last_work_day, seen_until) as quiet_months,
    last_work_day,
    is_quiet,
    has_left,
    is_bot
from stopped
inner join dim_contributor using (contributor_id)
left join dim_organization using (organization_id)
where not is_bot and active_months >= 3
