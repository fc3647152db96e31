-- One row per folder at the head, at any depth, and person who worked in it, without bots. A moved
-- file brings its history along, and an agent's commit counts for the person who directed it.
--
-- area: The folder, such as src/parser, with all below it. The top is ''.
-- rank: From 1, by score.
-- score: Their commits there, each halved for every 90 days of its age, and counted by the share of
--     its files that are there.
-- commits: Their commits that changed a file's contents there, but for ignored revisions.
-- recent_commits: Those of the 12 months up to as_of. NULL if the reading is shorter.
-- last_day: The day of the last of them.
-- lines: The folder's present lines of code, tests, docs and configuration credited to them.
--     NULL unless the whole history was read.
-- lines_pct: Their share of those lines.
-- is_active: They have a recent commit anywhere in the repository.
-- knows_it: They wrote a tenth or 500 of its lines, or made 5 recent commits there. NULL if the
--     reading is too short to tell.
with touched as (
    select commit_id, area, count(*) as files_there
    from fact_change_outcome
    inner join bridge_path_area on present_path_id = bridge_path_area.path_id
    group by commit_id, area
),

worked as (
    select
        repo_id,
        area,
        credited_id as contributor_id,
        -- Whole numbers add up alike in any order.
        sum((1e12 * pow(0.5, (as_of - day) / 90) * files_there / files)::bigint) as points,
        count(*) as commits,
        count(*) filter (day >= recent_since) as recent,
        max(day) as last_day
    from touched
    inner join fact_commit using (commit_id)
    inner join fact_repo_reading using (repo_id)
    inner join dim_repo using (repo_id)
    group by all
),

written as (
    select
        repo_id,
        area,
        credited_id as contributor_id,
        sum(lines)::bigint as own_lines,
        sum(sum(lines)) over (partition by repo_id, area) as all_lines
    from fact_file_lines
    inner join dim_path using (path_id)
    inner join bridge_path_area using (path_id)
    where role in ('code', 'test', 'docs', 'config')
    group by repo_id, area, credited_id
)

select
    repo_id,
    repo,
    area,
    contributor_id,
    name,
    row_number() over (
        partition by repo_id, repo, area
        order by points desc nulls last, own_lines desc nulls last, name asc, contributor_id asc
    ) as rank,
    round(coalesce(points, 0) / 1e12, 3) as score,
    worked.commits,
    case when has_whole_year then recent end as recent_commits,
    worked.last_day,
    case when has_all_lines then coalesce(own_lines, 0) end as lines,
    case when has_all_lines then coalesce(round(100 * own_lines / all_lines, 1), 0) end
        as lines_pct,
    is_active,
    lines_pct >= 10 or lines >= 500 or recent >= 5 as knows_it
from worked
inner join repo_people using (repo_id, contributor_id)
inner join fact_repo_reading using (repo_id)
left join written using (repo_id, area, contributor_id)
