-- One row per pull request and issue of a repository that has changed, with whom it counts for.
-- An agent's request counts for whoever its commits credit, or else for its first assignee.
with by_commits as (
    select repo_id, number, credited_id as director_id, 1 as preference, -count(*) as place
    from request_commits
    inner join fact_commit using (commit_id, repo_id)
    where ai_role = 'authored' and not is_automated and credited_id is not null
    group by all
),

by_assignment as (
    select repo_id, number, contributor_id as director_id, 2 as preference, position as place
    from _kept.forge_events
    inner join forge_repos using (repo_key)
    inner join forge_people using (repo_id, account_key)
    where event = 'assignee' and not is_bot
),

candidates as (
    select * from by_commits
    union all
    select * from by_assignment
),

directors as (
    select repo_id, kind, number, director_id
    from candidates
    inner join opened_items using (repo_id, number)
    where kind = 'pull' and ai_tool is not null
    qualify
        row_number() over (partition by repo_id, number order by preference, place, director_id) = 1
)

select
    opened_items.* exclude (person, is_bot),
    coalesce(director_id, opened_by_id) as contributor_id,
    coalesce(director_id::varchar, person) as person,
    director_id is null and coalesce(is_bot, false) as is_automated
from opened_items
left join directors using (repo_id, kind, number)
