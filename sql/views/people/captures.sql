-- One row per distinct capture of a person, with the totals that it shows. Do not add them up.
--
-- Other columns: bridge_contributor_capture
select
    capture_id,
    contributor_id,
    name,
    owned.source,
    owned.run_id,
    owned.captured_at,
    owned.commits,
    owned.features,
    owned.bugs,
    owned.lines_of_code,
    owned.active_months,
    owned.is_complete,
    owned.recency,
    owned.is_current,
    is_bot
from bridge_contributor_capture as owned
inner join dim_contributor using (contributor_id)
