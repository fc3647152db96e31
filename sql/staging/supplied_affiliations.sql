-- One row per person and period that the user supplied, under the organization's one name. Somebody
-- who is independent has none, whatever their addresses show.
select
    contributor_id,
    organization,
    is_independent,
    team,
    first_day,
    coalesce(last_day, known_until) as last_day,
    source,
    -- Where periods overlap, the one that starts last counts, or else the one that ends first.
    row_number() over (
        partition by contributor_id
        order by first_day desc nulls last, last_day asc nulls last, line desc, written asc
    ) as preference
from supplied_periods
left join organization_names using (written)
left join outdated_jobs using (contributor_id, written)
