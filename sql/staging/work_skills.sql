-- One row per person and topic or language that their summary can name.
with wordings as (
    select skill as canonical_skill, min(wording) as wording, bool_or(is_part) as is_part
    from _parsed.skill_wordings
    group by skill
)

select
    contributor_id,
    skill_id,
    min(category) as category,
    min(
        case
            when category = 'topic' then wording
            when canonical_skill = 'Jupyter Notebook' then 'Jupyter notebooks'
            when canonical_skill = 'Shell' then 'shell scripts'
            when canonical_skill = 'Batchfile' then 'batch files'
            when canonical_skill in ('Makefile', 'Dockerfile') then canonical_skill || 's'
            else replace(canonical_skill, ' Template', ' templates')
        end
    ) as wording,
    coalesce(bool_or(is_part), false) as is_part,
    row_number() over (partition by contributor_id, min(category) order by min(rank), skill_id)
        as place
from fact_contributor_skill
inner join dim_skill using (skill_id)
left join wordings using (canonical_skill)
where
    is_listed
    and (category = 'language' or (category = 'topic' and wording is not null))
    -- Everybody edits some prose and configuration.
    and canonical_skill not in ('Markdown', 'reStructuredText', 'YAML', 'TOML', 'JSON')
group by contributor_id, skill_id
having sum(commits) >= 3
qualify place <= 6
