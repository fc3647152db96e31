-- One row per capture, be it a kept text or an identity in a repository.
create or replace temp view all_captures as
select capture_id, run_id, content_hash from _kept.captures
union all
select capture_id, run_id, repo_key || identity_key as content_hash
from _kept.reading_captures
anti join _kept.captures using (capture_id);
