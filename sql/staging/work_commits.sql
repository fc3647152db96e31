-- One row per changed person and commit that their summary and narratives tell of.
-- An agent's commit is told of twice: for the agent, and for the person who directed it.
with told as (
    select unnest(list_distinct([author_id, credited_id])) as contributor_id, * from told_commits
)

select *, (contributor_id is distinct from author_id) as is_by_agent
from told
semi join changed_people using (contributor_id)
