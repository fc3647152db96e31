-- One row per repository with a reading and person who wrote, reviewed, merged or released there,
-- without bots. Forgotten people share one row, with no contributor_id. Recent is the last 12
-- months, which in a dormant repository end at its last work.
--
-- contributor_id: The person. NULL for forgotten people.
-- commits: The commits that they authored.
-- credited_commits: Those, and the ones of agents that they directed.
-- reviews: Other people's commits that they reviewed.
-- merges: The times that they merged other people's work.
-- faded_work: Their credited commits, reviews and merges, halved for every three years of age.
-- recent_commits: Their recent commits. Like all recent figures, NULL if the reading is shorter.
-- recent_credited_commits: Their recent credited commits.
-- recent_reviews: Their recent reviews.
-- recent_merges: Their recent merges.
-- recent_releases: Their recent releases. Tags of one commit are one release. NULL too for a
--     reading by Profilehouse 0.1, which has no tags.
-- recent_pct: Their share of all people's recent credited commits.
-- reviews_pct: Their share of the recent reviews. NULL where there is under one for 20 commits,
--     since most reviewing then happens out of sight.
-- merges_pct: Their share of the recent merges. NULL where under a third of the recent commits were
--     merged by a known person, as when a forge squashes them or a bot merges them.
-- releases_pct: Their share of the recent releases, also of those whose maker is unknown.
-- last_day: The last day on which they did any of this.
-- Other columns: fact_person_status
with acts as (
    select
        repo_id,
        credited_id as contributor_id,
        case when credited_id != contributor_id then 'director' else 'author' end as role,
        day
    from fact_commit
    where not is_automated
    union all
    select repo_id, contributor_id, duty as role, day from fact_duty
),

dated as (
    select
        acts.*,
        has_tags,
        pow(0.5, greatest(0, recent_since + 364 - day) // 365 / 3) as fading,
        case when has_whole_year then (day >= recent_since is true)::int end as recent
    from acts
    inner join fact_repo_reading using (repo_id)
),

seen as (
    select
        repo_id, 3 * count(merged.commit_id) filter (is_bot is not true) > count(*) as shows_merges
    from fact_commit
    inner join fact_repo_reading using (repo_id)
    left join bridge_commit_person as merged
        on fact_commit.commit_id = merged.commit_id and role = 'merger'
    left join dim_contributor on merged.contributor_id = dim_contributor.contributor_id
    where coalesce(merge_day, day) >= recent_since and not is_automated
    group by repo_id
),

counted as (
    select
        repo_id,
        contributor_id,
        name,
        count(*) filter (role = 'author') as commits,
        count(*) filter (role in ('author', 'director')) as credited_commits,
        count(*) filter (role = 'reviews') as reviews,
        count(*) filter (role = 'merges') as "merges",
        round(coalesce(sum(fading) filter (role != 'releases'), 0), 3) as faded_work,
        sum(recent * (role = 'author')::int)::bigint as recent_commits,
        sum(recent * (role in ('author', 'director'))::int)::bigint as recent_credited_commits,
        sum(recent * (role = 'reviews')::int)::bigint as recent_reviews,
        sum(recent * (role = 'merges')::int)::bigint as recent_merges,
        sum(recent * (role = 'releases')::int) filter (has_tags)::bigint as recent_releases,
        max(day) as last_day
    from dated
    left join dim_contributor using (contributor_id)
    where is_bot is not true
    group by repo_id, contributor_id, name
)

select
    repo_id,
    repo,
    counted.* exclude (repo_id),
    round(100 * recent_credited_commits / nullif(sum(recent_credited_commits) over repos, 0), 1)
        as recent_pct,
    case
        when 20 * sum(recent_reviews) over repos > sum(recent_credited_commits) over repos
            then round(100 * recent_reviews / sum(recent_reviews) over repos, 1)
    end as reviews_pct,
    case
        when shows_merges
            then round(100 * recent_merges / nullif(sum(recent_merges) over repos, 0), 1)
    end as merges_pct,
    round(100 * recent_releases / nullif(sum(recent_releases) over repos, 0), 1) as releases_pct,
    is_active,
    is_quiet,
    has_left,
    false as is_bot
from counted
inner join dim_repo using (repo_id)
left join seen using (repo_id)
left join fact_person_status using (contributor_id)
window repos as (partition by repo_id, repo)
-- A release whose maker is unknown counts in the shares, but is no sign of a forgotten person.
qualify contributor_id is not null or credited_commits > 0
