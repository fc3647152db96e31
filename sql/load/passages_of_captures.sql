-- One row per wanted capture: its skeleton, and its passages in order.
with chosen as (
    select capture_id, skeleton, passage_ids
    from _kept.captures
    semi join wanted using (capture_id)
),

places as (
    select
        capture_id,
        unnest(passage_ids) as passage_id,
        generate_subscripts(passage_ids, 1) as place
    from chosen
),

prose as (
    select capture_id, list(passage order by place) as passages
    from _kept.passages
    inner join places using (passage_id)
    group by capture_id
)

select capture_id, skeleton, coalesce(passages, []) as passages
from chosen
left join prose using (capture_id)
order by capture_id
