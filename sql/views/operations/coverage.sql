-- One row per source and section of a profile: for how many people it is known, without bots.
-- Cuts hit the busiest people hardest, which commits_pct shows. The collection is itself a sample.
--
-- source: page or git. Git gives no scores.
-- section: The part of a profile. Many whole pages show no network or organization.
-- people: People from this source.
-- known_people: Those for whom all of the section is known.
-- known_pct: known_people as a share of people.
-- commits_pct: Their share of all these people's commits.
with known as (
    select
        source,
        commits,
        coalesce(summary_id::varchar, git_summary) is not null as summary,
        commits = 0 or features + bugs + lines_of_code + active_months is not null as statistics,
        network_size is not null as network,
        organization_id is not null as organization,
        has_all_months as work_history,
        has_scores as scores,
        has_skills as skills,
        has_skills and not has_capped_skills as uncapped_skills,
        has_all_repos as repositories,
        captured_at is not null as capture_date
    from dim_contributor
    where not is_bot
)

select
    source,
    section,
    count(*) as people,
    count(*) filter (is_known) as known_people,
    round(100 * known_people / people, 1) as known_pct,
    round(100 * sum(commits * is_known::integer) / nullif(sum(commits), 0), 1) as commits_pct
from known
unpivot (
    is_known for section in (
        summary, statistics, network, organization, work_history, scores, skills, uncapped_skills,
        repositories, capture_date
    )
)
group by source, section
order by source, section
