-- One row per folder at the head, at any depth, that holds code, tests, docs or configuration. Each
-- counts all below it. The lines, and what follows from them, need the whole history.
--
-- area: The folder, such as src/parser. The top is ''.
-- parent_area: The folder above it. NULL for the top.
-- depth: 0 for the top, 1 for src, 2 for src/parser.
-- files: Its files of code, tests, docs and configuration.
-- lines: Their lines.
-- recent_credited_commits: People's commits there in the last 12 months, with their agents'.
-- active_experts: The active people who know it, by area_experts.knows_it.
-- contributor_id: The only active person who knows it. NULL if there are several, or none.
-- orphaned_lines: Lines credited to people who are no longer active.
-- orphaned_pct: Their share of the lines.
-- is_slight: It has under 50 lines and under a twentieth of all, so anybody could soon learn it.
with sizes as (
    select repo_id, area, count(*) as files
    from dim_path
    inner join bridge_path_area using (path_id)
    where is_at_head and role in ('code', 'test', 'docs', 'config')
    group by repo_id, area
),

written as (
    select
        repo_id,
        area,
        sum(lines)::bigint as lines,
        coalesce(sum(lines) filter (not is_active and not is_bot), 0)::bigint as orphaned_lines
    from fact_file_lines
    inner join dim_path using (path_id)
    inner join fact_repo_reading using (repo_id)
    inner join bridge_path_area using (path_id)
    left join person_status on credited_id = person_status.contributor_id
    where has_all_lines and role in ('code', 'test', 'docs', 'config')
    group by repo_id, area
),

wholes as (
    select repo_id, sum(lines) as all_lines
    from fact_file_lines
    inner join dim_path using (path_id)
    where role in ('code', 'test', 'docs', 'config')
    group by repo_id
),

known as (
    select
        repo_id,
        area,
        sum(recent_credited_commits)::bigint as recent,
        count(*) filter (is_active and knows_it) as experts,
        min(contributor_id) filter (is_active and knows_it) as first_id
    from area_people
    group by repo_id, area
)

select
    repo_id,
    repo,
    area,
    case when area != '' then regexp_extract(area, '(?s)^(.*)/', 1) end as parent_area,
    case when area = '' then 0 else len(string_split(area, '/')) end as depth,
    files,
    written.lines,
    case when has_whole_year then coalesce(recent, 0) end as recent_credited_commits,
    case when written.lines is not null then coalesce(experts, 0) end as active_experts,
    contributor_id,
    name,
    orphaned_lines,
    round(100 * orphaned_lines / written.lines, 1) as orphaned_pct,
    coalesce(written.lines < least(50, all_lines / 20), false) as is_slight,
    is_bot
from sizes
inner join dim_repo using (repo_id)
inner join fact_repo_reading using (repo_id)
left join written using (repo_id, area)
left join wholes using (repo_id)
left join known using (repo_id, area)
left join dim_contributor
    on contributor_id = case when experts = 1 and written.lines is not null then first_id end
