-- One row per folder at the head, at any depth, that holds code, tests, docs or configuration. Each
-- counts all below it. The lines, and what follows from them, need the whole history.
--
-- area: The folder, such as src/parser. The top is ''.
-- parent_area: The folder above it. NULL for the top.
-- depth: 0 for the top, 1 for src, 2 for src/parser.
-- files: Its files of code, tests, docs and configuration.
-- lines: Their lines.
-- active_experts: The active people who know it, by area_experts.knows_it.
-- contributor_id: The only active person who knows it. NULL if there are several, or none.
-- orphaned_lines: Lines credited to people with no commit in the 12 months up to as_of.
-- orphaned_pct: Their share of the lines.
with sizes as (
    select repo_id, area, count(*) as files
    from dim_path
    inner join bridge_path_area using (path_id)
    where is_at_head and role in ('code', 'test', 'docs', 'config')
    group by repo_id, area
),

written as (
    select
        dim_path.repo_id,
        area,
        sum(lines)::bigint as lines,
        coalesce(sum(lines) filter (not is_active), 0)::bigint as orphaned_lines
    from fact_file_lines
    inner join dim_path using (path_id)
    inner join fact_repo_reading using (repo_id)
    inner join bridge_path_area using (path_id)
    left join repo_people as people
        on
            dim_path.repo_id = people.repo_id
            and credited_id is not distinct from people.contributor_id
    where has_all_lines and role in ('code', 'test', 'docs', 'config')
    group by dim_path.repo_id, area
),

known as (
    select
        repo_id,
        area,
        count(*) as experts,
        case when count(*) = 1 then min(contributor_id) end as contributor_id,
        case when count(*) = 1 then min(name) end as name
    from area_experts
    inner join fact_repo_reading using (repo_id)
    where is_active and knows_it and has_all_lines
    group by repo_id, area
)

select
    repo_id,
    repo,
    area,
    case when area != '' then regexp_extract(area, '(?s)^(.*)/', 1) end as parent_area,
    case when area = '' then 0 else len(string_split(area, '/')) end as depth,
    files,
    lines,
    case when lines is not null then coalesce(experts, 0) end as active_experts,
    contributor_id,
    name,
    orphaned_lines,
    round(100 * orphaned_lines / lines, 1) as orphaned_pct
from sizes
inner join dim_repo using (repo_id)
left join written using (repo_id, area)
left join known using (repo_id, area)
