-- One row per repository and person whom it rests on: the heaviest of its recent people, until
-- their weights add up to half and they are as many as it takes to make half of the commits. The
-- second is one in any case with over three quarters of the first's weight. It needs the whole
-- history. A dormant repository's are those of its last 12 months of work.
--
-- rank: From 1, by weight.
-- weight_pct: The mean of two shares: of the recent people's faded_work, and of the recent
--     credited commits, reviews and merges.
-- lines: The present lines of code, tests, docs and configuration that they wrote.
-- lines_pct: Their share of all such lines.
-- is_whole_list: False if forgotten people may be key people too.
-- Other columns: repo_people, dim_repo
with worked as (
    select
        *,
        credited_commits + reviews + "merges" as work,
        recent_credited_commits + recent_reviews + recent_merges as recent_work
    from repo_people
    inner join fact_repo_reading using (repo_id)
    where has_whole_history and has_left is not true
),

-- A few token commits keep nobody's past alive, nor hand a passer-by a project that has slowed.
present as (
    select
        *,
        max(recent_work) over repos as most_work,
        (recent_work <= greatest(3, work / 50) and recent_work < most_work / 3)
        or (recent_work <= 3 and recent_work < least(most_work, sum(work) over repos / 100))
            as is_token,
        is_token and recent_work <= 3 as is_past,
        case when is_past then recent_work else faded_work end as lasting_work,
        case when is_past then recent_credited_commits else credited_commits end as lasting_commits
    from worked
    window repos as (partition by repo_id, repo)
    qualify recent_work > 0
),

weighed as (
    select
        *,
        (lasting_work / sum(lasting_work) over repos + recent_work / sum(recent_work) over repos)
        / 2 as weight,
        lasting_commits / nullif(sum(lasting_commits) over repos, 0) / 2
        + recent_credited_commits / nullif(sum(recent_credited_commits) over repos, 0) / 2
            as writing
    from present
    window repos as (partition by repo_id, repo)
),

writers as (
    select
        *,
        round(sum(writing) over busiest_first - writing, 9) < 0.5 as is_main_writer
    from weighed
    window busiest_first as (
        partition by repo_id, repo order by writing desc rows unbounded preceding
    )
),

-- Merging and reviewing gather in few hands, but the writing still takes as many people.
counted as (
    select *, count(*) filter (is_main_writer) over (partition by repo_id, repo) as main_writers
    from writers
),

chosen as (
    select *, row_number() over heaviest_first as rank
    from counted
    where not is_token
    window
        heaviest_first as (
            partition by repo_id, repo
            order by weight desc, last_day desc, name asc, contributor_id asc
        )
    qualify
        round(sum(weight) over heaviest_first - weight, 9) < 0.5
        or rank <= main_writers
        or (rank = 2 and round(weight / max(weight) over heaviest_first, 9) > 0.75)
),

written as (
    select repo_id, contributor_id, lines, lines_pct from area_people where area = ''
)

select
    repo_id,
    repo,
    contributor_id,
    name,
    rank,
    round(100 * weight, 1) as weight_pct,
    commits,
    credited_commits,
    recent_commits,
    recent_credited_commits,
    recent_pct,
    reviews_pct,
    merges_pct,
    releases_pct,
    case when has_all_lines then coalesce(lines, 0) end as lines,
    case when has_all_lines then coalesce(lines_pct, 0) end as lines_pct,
    last_day,
    bool_and(contributor_id is not null) over (partition by repo_id, repo) as is_whole_list,
    is_active,
    is_quiet,
    is_dormant,
    is_bot
from chosen
inner join dim_repo using (repo_id, repo)
left join written using (repo_id, contributor_id)
qualify contributor_id is not null
