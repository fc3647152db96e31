-- One row per pattern of CODEOWNERS or MAINTAINERS and owner that it names, beside what the history
-- shows. In a repository that declares any, each topmost folder with no owner has a row too.
--
-- area: The folder, file or pattern, without slashes at its ends. Everything is ''.
-- owner: The @login, @team or name as declared. NULL for a folder that nobody owns.
-- contributor_id: Who that is. NULL for a team, or somebody whom the history does not show.
-- source: The file that declares it.
-- finding: present: they worked on these files in the last 12 months. elsewhere: they are active,
--     but not there. gone: they are no longer active, or have left. unknown: a team, a stranger or
--     a short reading. unowned: nobody owns the folder.
-- files: The present files for which the pattern decides, or those of the folder that nobody owns.
-- last_day: The last day on which the owner wrote, reviewed or merged any of them.
-- rank: The owner's place in area_experts, if the area is a folder.
-- undeclared_experts: The names of the folder's first three experts who are active, know
--     it, have over three commits or reviews there, and are named for none of its files. They may
--     be in a team that is.
-- Other columns: fact_declared_owner, fact_person_status
with declared as (
    select
        *,
        regexp_replace(trim(regexp_replace(pattern, '^\./', ''), '/'), '(^|/)\*\*$|^\*$', '')
            as area
    from fact_declared_owner
),

governed as (
    select rule_id, count(*) as files from bridge_path_rule group by rule_id
),

worked as (
    select rule_id, contributor_id, max(day) as last_day
    from fact_evidence
    inner join bridge_path_rule using (path_id)
    semi join declared using (rule_id, contributor_id)
    group by rule_id, contributor_id
),

bare as (
    select repo_id, area, count(*) as files
    from dim_path
    inner join bridge_path_area using (path_id)
    semi join declared using (repo_id)
    where is_at_head
    group by repo_id, area
    having
        not bool_or(path_id in (select path_id from bridge_path_rule))
        and bool_or(role in ('code', 'test', 'docs', 'config'))
),

listed as (
    select declared.*, coalesce(files, 0) as files from declared left join governed using (rule_id)
    union all by name
    select bare.*
    from bare
    anti join bare as above
        on
            bare.repo_id = above.repo_id
            and bare.area != ''
            and above.area = regexp_extract(bare.area, '(?s)^(.*)/', 1)
),

owning as (
    select distinct repo_id, area, contributor_id
    from fact_declared_owner
    inner join bridge_path_rule using (rule_id)
    inner join bridge_path_area using (path_id)
),

experts as materialized (
    select * from area_experts semi join listed using (repo_id, area)
),

undeclared as (
    select repo_id, area, list(name order by rank) as names
    from experts
    anti join owning using (repo_id, area, contributor_id)
    where rank <= 3 and is_active and knows_it and credited_commits + reviews > 3
    group by repo_id, area
)

select
    repo_id,
    repo,
    area,
    listed.owner,
    contributor_id,
    people.name,
    listed.source,
    line,
    pattern,
    case
        when listed.owner is null then 'unowned'
        when not status.is_active and not status.has_history_ended then 'gone'
        when worked.last_day >= fact_repo_reading.recent_since then 'present'
        when status.is_active and has_whole_year then 'elsewhere'
        else 'unknown'
    end as finding,
    files,
    worked.last_day,
    rank,
    coalesce(names, []) as undeclared_experts,
    status.is_active,
    status.is_quiet,
    status.has_left,
    people.is_bot
from listed
inner join dim_repo using (repo_id)
inner join fact_repo_reading using (repo_id)
left join worked using (rule_id, contributor_id)
left join experts using (repo_id, repo, area, contributor_id)
left join undeclared using (repo_id, area)
left join dim_contributor as people using (contributor_id)
left join fact_person_status as status using (contributor_id)
