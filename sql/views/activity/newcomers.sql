-- One row per person whose whole history is known and starts after the collection does, without
-- bots. They are new to this collection, and may only have been away: see quiet_months_before.
--
-- source: page or git: where the person's months come from.
-- first_month: The person's first active month.
-- last_month: The last active month that the newest capture shows.
-- active_months: Months with at least one commit.
-- commits: The person's commits in all.
-- quiet_months_before: Months from the collection's first to theirs. With few, they may only have
--     been away.
with in_git as (
    select contributor_id, min(month) as first_month
    from fact_work
    where commits + agent_commits > 0
    group by contributor_id
),

beginnings as (
    select 'page' as source, min(month) as beginning from dim_month where is_seen_by_pages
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
    date_diff('month', beginning, people.first_month) as quiet_months_before,
    is_bot
from dim_contributor as people
inner join beginnings using (source)
left join in_git using (contributor_id)
left join dim_organization using (organization_id)
where
    not is_bot
    and people.first_month > beginning
    -- Git reaches further back than the site does.
    and coalesce(in_git.first_month >= people.first_month, true)
