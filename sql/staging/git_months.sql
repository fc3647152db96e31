-- One row per person known only from git and month in which they, or an agent for them, committed.
with months as (
    select
        contributor_id,
        month,
        count(*) filter (not is_by_agent) as commits,
        count(*) filter (kind = 'feature') as features,
        count(*) filter (is_by_agent) as agent_commits,
        arg_min(capture_id, recency) as capture_id
    from git_work
    left join bridge_contributor_capture using (capture_id, contributor_id)
    where is_counted and month is not null
    group by contributor_id, month
)

select *
from months
anti join pages using (contributor_id)
