-- One row per repository read from git: whom it rests on now, without bots. Recent is as in
-- repo_people. What a short reading or a version 1 file cannot tell is NULL.
--
-- active_people: Active people with recent work there: commits, reviews, merges or releases.
-- recent_commits: The recent commits that people authored, forgotten people too.
-- recent_credited_commits: Those, and the ones of agents that they directed.
-- recent_absence_factor: The fewest people who made half of the recent commits. NULL if forgotten
--     people may be among them.
-- recent_elephant_factor: The fewest organizations that made half of them, each commit counting for
--     the organization of its time. NULL if all confirmed ones together made under half.
-- recent_affiliated_pct: The share of the recent commits whose organization is known.
-- truck_factor: Its rows in key_people. NULL if forgotten people may be key people.
-- lines: The present lines of code, tests, docs and configuration.
-- orphaned_pct: The share of those lines that is credited to people who are no longer active.
-- Other columns: dim_repo
with recent as materialized (
    select repo_id, credited_id, organization_id, credited_id != contributor_id as is_directed
    from fact_commit
    inner join fact_repo_reading using (repo_id)
    where has_whole_year and day >= recent_since and not is_automated
),

totals as (
    select
        repo_id,
        count(*) filter (is_directed is not true) as authored,
        count(*) as total,
        round(100 * count(organization_id) / count(*), 1) as recent_affiliated_pct
    from recent
    group by repo_id
),

present as (
    select repo_id, count(*) as people
    from repo_people
    inner join fact_repo_reading using (repo_id)
    where is_active and last_day >= recent_since
    group by repo_id
),

shares as (
    select repo_id, 'person' as unit, credited_id as id, count(*) as commits
    from recent
    group by repo_id, credited_id
    union all
    select repo_id, 'organization' as unit, organization_id as id, count(*) as commits
    from recent
    inner join dim_organization using (organization_id)
    where is_confirmed
    group by repo_id, organization_id
),

running as (
    select
        repo_id,
        unit,
        count(*) over largest_first as place,
        count(id) over largest_first as known,
        sum(commits) over largest_first as commits_so_far
    from shares
    window largest_first as (
        partition by repo_id, unit order by commits desc, id asc nulls last rows unbounded preceding
    )
),

factors as (
    select
        repo_id,
        min(place) filter (unit = 'person') as absence_factor,
        min(place) filter (unit = 'organization') as elephant_factor
    from running
    inner join totals using (repo_id)
    where 2 * commits_so_far >= total and known = place
    group by repo_id
),

key_counts as (
    select repo_id, count(*) as truck_factor from key_people where is_whole_list group by repo_id
),

written as (
    select repo_id, lines, orphaned_pct from area_risk where area = ''
)

select
    repo_id,
    repo,
    as_of,
    case when has_whole_year then coalesce(people, 0) end as active_people,
    case when has_whole_year then coalesce(authored, 0) end as recent_commits,
    case when has_whole_year then coalesce(total, 0) end as recent_credited_commits,
    absence_factor as recent_absence_factor,
    elephant_factor as recent_elephant_factor,
    truck_factor,
    lines,
    orphaned_pct,
    is_partly_read,
    is_dormant,
    recent_affiliated_pct
from dim_repo
left join fact_repo_reading using (repo_id)
left join totals using (repo_id)
left join present using (repo_id)
left join factors using (repo_id)
left join key_counts using (repo_id)
left join written using (repo_id)
where is_read_from_git
