-- One row per person and listed member. Members are bare names, and only nine are listed.
with busiest as (
    select repo_id, contributor_id as member_id, name, count(*) as commits
    from fact_git_commit
    inner join git_identities using (contributor_id)
    where role = 'author' and not is_bot
    group by repo_id, contributor_id, name
    qualify row_number() over (partition by repo_id order by commits desc, name asc) <= 10
),

near as (
    select contributor_id, busiest.name, max(commits) as commits
    from git_people
    inner join busiest using (repo_id)
    where is_git_only and member_id != contributor_id
    group by contributor_id, member_id, busiest.name
),

lists as (
    select contributor_id, members
    from page_totals
    inner join _parsed.contributors on members_capture_id = capture_id
    union all
    select contributor_id, list(name order by commits desc, name asc)[:9] as members
    from near
    group by contributor_id
)

select
    contributor_id,
    generate_subscripts(members, 1)::integer as position,
    nullif(unnest(members), '[forgotten]') as member_name
from lists
