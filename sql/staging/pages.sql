-- One row per page of a person.
select capture_id, contributor_id, captured_at, recency
from bridge_contributor_capture
where source = 'page'
