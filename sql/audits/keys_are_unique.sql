-- Fails with each key that stands twice in its table.
select 'dim_contributor' as fault from dim_contributor group by contributor_id having count(*) > 1
union all
select 'dim_repo' as fault from dim_repo group by repo_id having count(*) > 1
union all
select 'dim_skill' as fault from dim_skill group by kind, skill having count(*) > 1
union all
select 'fact_contributor_month' as fault
from fact_contributor_month
group by contributor_id, month
having count(*) > 1
union all
select 'bridge_contributor_repo' as fault
from bridge_contributor_repo
group by contributor_id, repo_id
having count(*) > 1
union all
select 'bridge_contributor_capture' as fault
from bridge_contributor_capture
group by capture_id
having count(*) > 1
union all
select '_kept.captures' as fault from _kept.captures group by content_hash having count(*) > 1
union all
select '_kept.files' as fault from _kept.files group by path having count(*) > 1
