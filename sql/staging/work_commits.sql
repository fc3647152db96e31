-- One row per changed person and commit that their summary and narratives tell of.
-- An agent's commit is told of twice: for the agent, and for the person who directed it.
with told as (
    select
        unnest(list_distinct([contributor_id, credited_id])) as told_id,
        contributor_id as author_id,
        commit_id,
        month,
        -- A feature or a fix that only the model sees in it is not claimed.
        case
            when declared_type is not null or kind = 'other' then coalesce(work, kind)
            when kind = 'fix' and regexp_matches(subject, '(?i)fix|bug') then kind
            when kind = 'feature' and regexp_matches(subject, '(?i)add|implement|support') then kind
        end as work
    from fact_commit
    where is_counted
)

select
    told_id as contributor_id,
    month,
    work,
    case work
        when 'feature' then 'new features'
        when 'fix' then 'bug fixes'
        when 'docs' then 'documentation'
        when 'build' then 'the build'
        when 'style' then 'code style'
        when 'release' then 'release preparation'
        when 'revert' then 'reverts'
        else nullif(nullif(work, 'chore'), 'other')
    end as subject,
    (told_id is distinct from author_id) as is_by_agent,
    fact_commit_story.*
from told
semi join changed_people on told_id = changed_people.contributor_id
inner join fact_commit_story using (commit_id)
