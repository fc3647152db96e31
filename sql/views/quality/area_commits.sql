-- One row per folder at the head and commit that wrote in it, without bots: what the measures of
-- quality are counted from. With area = '', one row per commit. A moved file brings its history.
--
-- area: The folder, with all below it. The top is ''.
-- contributor_id: The author, or the person who directed an agent. NULL if they were forgotten.
-- is_ai: The commit declares an AI tool.
-- is_by_agent: Its author is an agent that the person directed.
-- has_tests: It also changes a test, in any folder. NULL unless it changes code in this one.
-- is_reverted: A later commit reverts it. NULL for a commit of the history's last 21 days.
-- changed_lines: The lines that it wrote or deleted there. NULL if there are none.
-- traced_lines: The lines that it added there and whose fate is known. NULL in the last 21 days.
-- reworked_lines: Of those, the ones that were changed or deleted within 21 days.
-- surviving_lines: Of those, the ones that are at the head.
-- Other columns: fact_commit
with in_areas as (
    select
        commit_id,
        area,
        bool_or(role = 'code') as has_code,
        sum(counted_added + counted_deleted)::bigint as changed,
        sum(lines_added) filter (surviving_lines is not null)::bigint as traced,
        sum(reworked_lines)::bigint as reworked,
        sum(surviving_lines)::bigint as surviving
    from fact_change_outcome
    inner join fact_file_change using (commit_id, path_id)
    inner join bridge_path_area on present_path_id = bridge_path_area.path_id
    where fact_change_outcome.is_counted
    group by commit_id, area
),

tested as (
    select distinct commit_id, true as has_test
    from fact_file_change
    where role = 'test' and is_counted and lines_added is distinct from 0
),

-- A commit that wrote nothing, such as a move, still belongs to the repository.
every_commit as (
    select commit_id, area from in_areas
    union
    select commit_id, '' as area from fact_commit
)

select
    repo_id,
    repo,
    area,
    sha,
    day,
    credited_id as contributor_id,
    name,
    kind,
    ai_tool is not null as is_ai,
    (fact_commit.contributor_id is distinct from credited_id) as is_by_agent,
    case when has_code then coalesce(has_test, false) end as has_tests,
    case when day <= as_of - 21 then reverted_by is not null end as is_reverted,
    nullif(changed, 0) as changed_lines,
    case when day <= as_of - 21 then traced end as traced_lines,
    case when day <= as_of - 21 then reworked end as reworked_lines,
    case when day <= as_of - 21 then surviving end as surviving_lines,
    is_automated as is_bot
from every_commit
inner join fact_commit using (commit_id)
inner join fact_repo_reading using (repo_id)
inner join dim_repo using (repo_id)
left join in_areas using (commit_id, area)
left join tested using (commit_id)
left join dim_contributor on credited_id = dim_contributor.contributor_id
where not is_automated
