-- One row per repository, over all time and without bots. From git it is exact. From pages it
-- covers only the people in this collection and the commits that are the repository's for certain,
-- and both factors are NULL unless is_covered and those are half of the commits that could be.
--
-- source: git if the repository was read from git, which then counts alone; else page.
-- contributors: People with a card for it; from git, those credited with a commit.
-- organizations: The known organizations that they worked for. Unknown is not counted as one.
-- cut_off_people: Further people, whose cards are cut off and whose prose names it. Their commits
--     are among the unplaced.
-- commits: Commits that are the repository's for certain. From git, all that people authored.
-- unplaced_commits: From pages, commits that could be this repository's or another's. From git,
--     those of forgotten people and of files that did not load.
-- certain_pct: commits as a share of commits and unplaced_commits.
-- affiliated_pct: The share of commits made for a known organization: from git, that of the time.
-- absence_factor: CHAOSS's contributor absence factor: the fewest people who make half of commits.
--     NULL if under half of the commits are certain, or if those that a git reading lacks could
--     change it.
-- elephant_factor: CHAOSS's elephant factor: the fewest confirmed organizations that make half
--     of commits. NULL if under half of the commits are certain, if those that a git reading lacks
--     could change it, or if all confirmed ones together made under half.
-- first_month: The first active month in the repository.
-- last_month: The last active month in the repository.
-- is_partly_read: It was read from a shallow clone, or with --since or --until, or lacks somebody's
--     commits, so the figures cover only a part.
-- is_covered: It was read from git, or the pages plausibly hold its people. A page's network counts
--     everybody in the person's repositories, so they must be half of the smallest network among
--     them, or else five people and a tenth of it.
-- agent_commits: Commits that AI agents authored for its people. NULL from pages.
-- Other columns: dim_repo
with contributions as materialized (
    select * from repo_contributions
),

employed as materialized (
    select repo_id, is_confirmed, commits from organization_repos where organization is not null
),

affiliated as (
    select repo_id, count(*) as organizations, sum(commits) as affiliated_commits
    from employed
    group by repo_id
),

networks as (
    select repo_id, min(network_size) + 1 as most_people
    from contributions
    inner join dim_contributor using (contributor_id)
    group by repo_id
),

placed as (
    select contributor_id, sum(commits) as commits
    from fact_repo_month
    where repo_id is not null
    group by contributor_id
),

-- Cuts take the cards of the busiest people, whose prose may still name the repository.
cut_off as (
    select
        repo_id,
        count(*) as people,
        sum(greatest(dim_contributor.commits - coalesce(placed.commits, 0), 0)) as commits
    from bridge_repo_mention
    inner join dim_contributor using (contributor_id)
    inner join dim_repo using (repo_id)
    left join placed using (contributor_id)
    where not has_all_repos and not is_bot and not is_read_from_git
    group by repo_id
),

totals as (
    select
        repo_id,
        count(*) as contributors,
        sum(commits)::bigint as commits,
        sum(agent_commits)::bigint as agent_commits,
        sum(unplaced_commits) as unplaced_commits,
        min(first_month) as first_month,
        max(last_month) as last_month
    from contributions
    group by repo_id
),

shares as (
    select repo_id, 'person' as unit, commits from contributions
    union all
    select repo_id, 'organization' as unit, commits from employed where is_confirmed
),

running as (
    select
        repo_id,
        unit,
        row_number() over largest_first as place,
        sum(commits) over largest_first as commits_so_far
    from shares
    where commits > 0
    window largest_first as (
        partition by repo_id, unit order by commits desc rows unbounded preceding
    )
),

-- Where a git reading lacks somebody, a factor stands only if it holds whoever made their commits.
bounds as (
    select
        repo_id,
        unit,
        min(place) filter (2 * commits_so_far >= commits - missing_commits) as fewest,
        min(place) filter (2 * commits_so_far >= commits + missing_commits) as most
    from running
    inner join totals using (repo_id)
    inner join dim_repo using (repo_id)
    group by repo_id, unit
),

factors as (
    select
        repo_id,
        min(most) filter (unit = 'person') as absence_factor,
        min(most) filter (unit = 'organization') as elephant_factor
    from bounds
    where fewest = most
    group by repo_id
),

judged as (
    select
        totals.* replace (
            (unplaced_commits + coalesce(cut_off.commits, 0) + missing_commits) as unplaced_commits
        ),
        coalesce(cut_off.people, 0) as cut_off_people,
        2 * contributors >= most_people
        or (contributors >= 5 and 10 * contributors >= coalesce(most_people, 0)) as has_its_people
    from totals
    inner join dim_repo using (repo_id)
    inner join networks using (repo_id)
    left join cut_off using (repo_id)
),

covered as (
    select *, is_read_from_git or coalesce(has_its_people, false) as is_covered
    from dim_repo
    left join judged using (repo_id)
)

select
    repo_id,
    repo,
    case when is_read_from_git then 'git' else 'page' end as source,
    coalesce(contributors, 0) as contributors,
    coalesce(organizations, 0) as organizations,
    coalesce(cut_off_people, 0) as cut_off_people,
    coalesce(commits, 0) as commits,
    coalesce(unplaced_commits, 0)::bigint as unplaced_commits,
    round(100 * commits / nullif(commits + unplaced_commits, 0), 1) as certain_pct,
    round(100 * coalesce(affiliated_commits, 0) / nullif(commits, 0), 1) as affiliated_pct,
    case when is_covered and commits >= unplaced_commits then absence_factor end as absence_factor,
    case when is_covered and commits >= unplaced_commits then elephant_factor end
        as elephant_factor,
    first_month,
    last_month,
    is_partly_read,
    is_covered,
    agent_commits,
    coalesce(commits, 0) + coalesce(agent_commits, 0) as credited_commits,
    is_dormant
from covered
left join affiliated using (repo_id)
left join factors using (repo_id)
