-- One row per folder at the head, at any depth, and person who wrote, reviewed or merged something
-- in it, passers-by too. It sums fact_evidence, so a moved file brings its history along.
--
-- area: The folder, such as src/parser, with all below it. The top is ''.
-- score: How well they know it, from their months of work there and their share of its lines.
-- commits: The commits there that they authored.
-- credited_commits: Those, and the ones of agents that they directed.
-- recent_commits: Their own commits of the last 12 months. NULL if the reading is shorter.
-- recent_credited_commits: Their credited commits of those months.
-- coauthored_commits: Others' commits there of which they are a co-author.
-- reviews: Others' commits there that they reviewed.
-- merges: The times that they merged others' work there.
-- active_months: The months in which they did any of that.
-- last_day: The last day on which they did.
-- lines: The folder's present lines of code, tests, docs and configuration that they wrote. NULL
--     unless the whole history was read.
-- lines_pct: Their share of all such lines.
-- is_expert: They are no passer-by: they wrote much of it, or came back to it for real work.
-- knows_it: They are an expert who wrote or reviewed enough of it to maintain it, or half as much
--     as the best such one, and others have not taken it over. NULL if the reading is too short.
-- could_take_over: They are an active expert whose work there is not outdated, and is more than
--     merging. Small parts in others' commits are enough only for the repository's regulars.
-- why: All that, in words.
-- Other columns: fact_person_status
with acts as (
    select
        repo_id,
        area,
        contributor_id,
        role,
        max(day) as day,
        -- Whole numbers add up alike in any order. A thousand is one commit of their own.
        sum(ceil(share * case role
            when 'coauthor' then 500 when 'reviewer' then 500 when 'merger' then 200 else 1000
        end)::integer) as points,
        sum(changed_lines) as changed_lines,
        sum(surviving_lines) as surviving_lines
    from fact_evidence
    inner join bridge_path_area using (path_id)
    group by repo_id, area, contributor_id, role, act_id
),

dated as (
    select
        acts.*,
        recent_since + 364 - day as age,
        role in ('author', 'director') as is_credited,
        day >= recent_since as is_recent
    from acts
    inner join fact_repo_reading using (repo_id)
),

months as (
    select
        repo_id,
        area,
        contributor_id,
        max(day) as last_day,
        min(age) as age,
        sum((role = 'author')::int) as commits,
        sum(is_credited::int) as credited_commits,
        sum((role = 'author' and is_recent is true)::int) as recent_commits,
        sum((is_credited and is_recent is true)::int) as recent_credited_commits,
        sum((role = 'coauthor')::int) as coauthored_commits,
        sum((role = 'reviewer')::int) as reviews,
        sum((role = 'merger')::int) as "merges",
        sum(points) as points,
        sum(case when is_credited and is_recent then points end) as recent_points,
        sum(case when role != 'merger' then changed_lines end) as seen,
        sum(changed_lines) as handled_lines,
        sum(surviving_lines) as own_lines
    from dated
    group by repo_id, area, contributor_id, date_trunc('month', day)
),

worked as (
    select
        repo_id,
        area,
        contributor_id,
        max(last_day) as last_day,
        count(*) as active_months,
        sum(columns('commits$|^reviews|^merges|_lines$|points$'))::bigint,
        sum((1e9 * log2(1 + points / 1000) * pow(0.5, age / 365))::bigint) / 1e9
            as faded_months,
        coalesce(sum((seen * pow(0.5, age / 730))::bigint), 0) as faded_lines,
        min(age) as days_since
    from months
    group by repo_id, area, contributor_id
),

sizes as (
    select repo_id, area, sum(lines) as all_lines
    from fact_file_lines
    inner join dim_path using (path_id)
    inner join bridge_path_area using (path_id)
    inner join fact_repo_reading using (repo_id)
    where role in ('code', 'test', 'docs', 'config') and has_all_lines
    group by repo_id, area
),

judged as (
    select
        *,
        case when has_all_lines then coalesce(own_lines, 0) end as lines,
        coalesce(own_lines / all_lines, 0) as lines_share,
        round(coalesce(faded_months + 4 * lines_share * pow(0.5, days_since / 1095), 0), 3)
            as score,
        credited_commits + coauthored_commits + reviews + "merges" as acts,
        lines_share >= 0.5 or (lines_share >= 0.25 and own_lines >= 100) as wrote_much,
        acts - "merges" / 2 > 3 and (active_months > 1 or lines_share >= 0.1) as came_back,
        coalesce(handled_lines, 0) >= least(200, all_lines / 20) or active_months >= 6 or acts >= 12
            as did_real_work,
        coalesce(wrote_much or (came_back and did_real_work), false) as is_expert,
        -- Somebody who only swept through it on the way to other folders cannot maintain it.
        is_expert and (lines_share >= 0.1 or points >= 1500) as is_close,
        acts - "merges" as own_acts,
        -- Four commits can show a small folder, but not a whole project.
        least(36, greatest(3, all_lines / 2500)) as too_few_acts,
        case
            when not is_close then false
            when faded_lines >= least(greatest(1000, all_lines * 0.03), all_lines / 10) then true
            when lines >= 500 and lines_share >= 0.03 then true
            when own_acts >= 12 and (faded_months >= 4 or lines_share >= 0.03) then true
            when own_acts >= 36 and faded_months >= 2 then true
            when has_all_lines then lines_share >= 0.1
        end as did_enough
    from worked
    inner join fact_repo_reading using (repo_id)
    left join sizes using (repo_id, area)
),

compared as (
    select
        *,
        coalesce(days_since > 1.5 * 365, false) and (
            bool_or(is_expert and recent_points > 0) over folders is true
            or coalesce(sum(recent_points) over folders, 0) >= 4000
            or (days_since > 3 * 365 and not wrote_much)
        ) as is_outdated,
        score >= max(case when did_enough and days_since < 365 then score end) over folders / 2
            as is_near_the_best,
        coalesce(max(faded_months) over (partition by repo_id, contributor_id) >= 12, false)
            as is_regular
    from judged
    window folders as (partition by repo_id, area)
)

select
    repo_id,
    repo,
    area,
    contributor_id,
    name,
    score,
    compared.commits,
    compared.credited_commits,
    case when has_whole_year then compared.recent_commits end as recent_commits,
    case when has_whole_year then recent_credited_commits end as recent_credited_commits,
    compared.coauthored_commits,
    reviews,
    "merges",
    compared.active_months,
    last_day,
    lines,
    case when has_all_lines then round(100 * lines_share, 1) end as lines_pct,
    is_expert,
    case
        when is_outdated then false
        when is_close and own_acts > 3 and is_near_the_best then true
        else did_enough
    end as knows_it,
    is_expert and not is_outdated and status.is_active and (
        wrote_much
        or (is_close and compared.credited_commits + reviews > too_few_acts)
        or (is_regular and own_acts > 3)
    ) as could_take_over,
    status.is_active,
    status.is_quiet,
    status.has_left,
    concat_ws(
        '; ',
        regexp_replace(
            concat_ws(
                ', ',
                format('{:,} commits', nullif(compared.credited_commits, 0)),
                format('{:,} co-authored commits', nullif(compared.coauthored_commits, 0)),
                format('{:,} reviews', nullif(reviews, 0)),
                format('{:,} merges', nullif("merges", 0)),
                'the last in ' || strftime(last_day, '%b %Y')
            ),
            '((?:^| )1 [a-z -]+)s\b',
            '\1',
            'g'
        ),
        case when lines_pct >= 1 then format('wrote {:.0f}% of its lines', lines_pct) end,
        case
            when status.has_left then 'has left'
            when status.has_history_ended then null  -- They may well have gone on.
            when not status.is_active then 'no longer active'
            when status.is_quiet then 'quiet since ' || strftime(status.last_work_day, '%b %Y')
        end
    ) as why,
    is_bot
from compared
inner join dim_repo using (repo_id)
inner join dim_contributor using (contributor_id)
inner join fact_person_status as status using (contributor_id)
