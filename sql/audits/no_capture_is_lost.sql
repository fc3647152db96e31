-- Fails with each kept capture that was not parsed, and each page or file that leads nowhere.
select 'a capture without an outcome' as fault
from _kept.captures
anti join _parsed.outcomes using (capture_id)
union all
select 'a page without a contributor' as fault
from _parsed.contributors
anti join bridge_contributor_capture using (capture_id)
union all
select 'a file without a capture' as fault
from _kept.files
anti join _kept.captures using (capture_id)
where problem is null and not is_forgotten
