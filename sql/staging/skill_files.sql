-- One row per credited person, repository and skill: its category, and the files that show it.
with changes as (
    select credited_id, repo_id, skill_id, shown_skills.kind, category, unnest(file_ids) as file_id
    from shown_skills
    inner join shown_spellings using (kind, skill)
    inner join fact_commit using (commit_id)
),

-- Languages and skills number their files differently, and GraphQL can be both.
by_kind as (
    select
        credited_id, repo_id, skill_id, min(category) as category, count(distinct file_id) as files
    from changes
    group by credited_id, repo_id, skill_id, kind
)

select
    credited_id as contributor_id, repo_id, skill_id, min(category) as category, max(files) as files
from by_kind
group by credited_id, repo_id, skill_id
