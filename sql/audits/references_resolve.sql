-- Fails with each row that points to nothing.
with people as (
    select contributor_id from fact_contributor_month
    union all
    select contributor_id from bridge_contributor_repo
    union all
    select contributor_id from bridge_contributor_capture
),

repos as (
    select repo_id from bridge_contributor_repo
    union all
    select repo_id from bridge_repo_skill
    union all
    select repo_id from fact_repo_month where repo_id is not null
),

skills as (
    select skill_id from bridge_contributor_skill
    union all
    select skill_id from bridge_repo_skill
),

prose as (
    select narrative_id as passage_id from fact_contributor_month where narrative_id is not null
    union all
    select summary_id as passage_id from dim_contributor where summary_id is not null
)

select 'contributor_id' as fault from people anti join dim_contributor using (contributor_id)
union all
select 'repo_id' as fault from repos anti join dim_repo using (repo_id)
union all
select 'skill_id' as fault from skills anti join dim_skill using (skill_id)
union all
select 'month' as fault from fact_contributor_month anti join dim_month using (month)
union all
select 'passage_id' as fault from prose anti join _kept.passages using (passage_id)
