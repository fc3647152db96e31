-- One row per person whose whole history is known and starts after the collection does, without
-- bots. They are new to this collection, and may only have been away: see quiet_months_before.
with in_git as (
    select contributor_id, min(month) as first_month
    from fact_git_commit
    where role = 'author'
    group by contributor_id
),

beginnings as (
    select 'page' as source, min(month) as beginning from _parsed.commits_per_month
    union all
    select 'git' as source, min(first_month) as beginning from in_git
)

select
    contributor_id,
    name,
    organization,
    source,
    people.first_month,
    last_month,
    active_months,
    commits,
    date_diff('month', beginning, people.first_month) as quiet_months_before
from dim_contributor as people
inner join beginnings using (source)
left join in_git using (contributor_id)
left join dim_organization using (organization_id)
where
    not is_bot
    and people.first_month > beginning
    -- Git reaches further back than the site does.
    and coalesce(in_git.first_month >= people.first_month, true)
