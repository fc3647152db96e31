-- One row per repository and person whom it rests on now: the fewest active people whose weights
-- add up to half. It needs the whole history.
--
-- rank: From 1, by weight.
-- weight_pct: The mean of two shares: of the active people's commits ever, and of recent commits.
-- lines: The present lines of code, tests, docs and configuration that are credited to them.
-- lines_pct: Their share of all such lines.
-- is_whole_list: False if forgotten people may be key people too.
-- Other columns: repo_people
with weighed as (
    select
        *,
        commits / sum(commits) over repos / 2 + recent_commits / sum(recent_commits) over repos / 2
            as weight
    from repo_people
    inner join fact_repo_reading using (repo_id)
    where is_active and has_whole_history
    window repos as (partition by repo_id, repo)
),

chosen as (
    select *, row_number() over heaviest_first as rank
    from weighed
    window
        heaviest_first as (
            partition by repo_id, repo
            order by weight desc, last_day desc, name asc, contributor_id asc
        )
    qualify round(sum(weight) over heaviest_first - weight, 9) < 0.5
),

written as (
    select
        repo_id,
        credited_id as contributor_id,
        sum(lines)::bigint as own_lines,
        sum(sum(lines)) over (partition by repo_id) as all_lines
    from fact_file_lines
    inner join dim_path using (path_id)
    where role in ('code', 'test', 'docs', 'config')
    group by repo_id, credited_id
)

select
    repo_id,
    repo,
    contributor_id,
    name,
    rank,
    round(100 * weight, 1) as weight_pct,
    commits,
    recent_commits,
    recent_pct,
    case when has_all_lines then coalesce(own_lines, 0) end as lines,
    case when has_all_lines then coalesce(round(100 * own_lines / all_lines, 1), 0) end
        as lines_pct,
    last_day,
    bool_and(contributor_id is not null) over (partition by repo_id, repo) as is_whole_list
from chosen
left join written using (repo_id, contributor_id)
qualify contributor_id is not null
